// Keeps the player from flashing: while steps come quickly, views hold their large areas still.

const MOST_A_SECOND = 3; // whole pictures, as in WCAG 2.3.1
export const PAUSE = 400; // milliseconds without a step, after which the whole picture returns

export class Calm {
  /** @param {() => void} settled */
  constructor(settled) {
    this.settled = settled;
    this.fast = false;
    /** When the whole picture last changed. @type {number[]} */
    this.changes = [];
    this.timer = 0;
  }

  /** Call this at every step, whatever made it. `hurried` says that more are about to follow. */
  step(hurried = false) {
    const now = performance.now();
    this.changes = [...this.changes.filter((time) => time > now - 1000), now];
    this.fast ||= hurried || this.changes.length > MOST_A_SECOND;
    clearTimeout(this.timer);
    if (this.fast) this.timer = setTimeout(() => this.settle(), PAUSE);
  }

  settle() {
    this.changes = [this.changes[this.changes.length - 1], performance.now()];
    this.fast = false;
    this.settled();
  }
}
