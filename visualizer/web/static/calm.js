// Keeps a page from flashing, which WCAG 2.3.1 puts at more than six changes in a second.
// While steps come quickly, views hold their large areas still, and the page changes on a slower beat.

const MOST_STEPS = 3; // in a second, that may each change the whole picture
const BEAT = 180; // milliseconds between changes to the page, at the least
export const PAUSE = 400; // milliseconds without a step, after which the whole picture returns

export class Calm {
  /** @param {() => void} show brings the whole page up to date */
  constructor(show) {
    this.show = show;
    this.fast = false;
    /** When the latest steps were taken. @type {number[]} */
    this.times = [];
    this.pauseTimer = this.beatTimer = 0;
    this.beatAt = -Infinity;
    /** For each run, the update that large areas show, and since when. @type {Map<object, {update: number, since: number}>} */
    this.holds = new Map();
  }

  /** The cursor `held`: the update that is shown, but while steps are fast it catches up only now and then. @param {object} run @param {number} shown */
  held(run, shown) {
    const [hold, now] = [this.holds.get(run), performance.now()];
    if (hold && (hold.update === shown || (this.fast && now - hold.since < PAUSE))) return hold.update;
    this.holds.set(run, { update: shown, since: now });
    return shown;
  }

  /** Call this at every step, whatever made it. `hurried` says that more are about to follow. */
  step(hurried = false) {
    const now = performance.now();
    this.times = [...this.times.filter((time) => time > now - 1000), now];
    this.fast ||= hurried || this.times.length > MOST_STEPS;
    clearTimeout(this.pauseTimer);
    if (this.fast) this.pauseTimer = setTimeout(() => this.settle(), PAUSE);
  }

  /** Whether this step may change the page now. If not, the page follows within a beat. */
  onBeat() {
    const wait = this.fast ? this.beatAt + BEAT - performance.now() : 0;
    clearTimeout(this.beatTimer);
    if (wait > 0) this.beatTimer = setTimeout(() => this.beat(), wait);
    else this.beatAt = performance.now();
    return wait <= 0;
  }

  beat() {
    this.beatAt = performance.now();
    this.show();
  }

  settle() {
    this.times = [this.times[this.times.length - 1], performance.now()];
    this.fast = false;
    this.show();
  }
}
