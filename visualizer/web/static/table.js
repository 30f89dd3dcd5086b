// The table of updates. However long the run, only the rows in sight exist.
import { element } from "./controls.js";
import { plain, unmarked } from "./format.js";
import { clamp } from "./maths.js";
import { resolve } from "./values.js";

const IN_SIGHT = 5;
const LONGEST_SCROLL = 200000; // rows' worth of height: browsers limit an element's size

export class UpdateTable {
  /** @param {import("./moments.js").Run} run @param {(update: number) => void} go */
  constructor(run, go) {
    this.run = run;
    this.columns = Object.values(run.told.table).slice(1);
    this.box = element("table");
    this.hidden = Math.max(0, run.updates - IN_SIGHT);
    this.first = 1;
    this.current = this.known = this.ownScroll = 0;
    const rows = Math.min(run.updates, LONGEST_SCROLL) + 1;
    /** @type {HTMLElement} */ (this.box.firstElementChild).style.height = `calc(${rows} * var(--row))`;
    const body = /** @type {HTMLTableSectionElement} */ (document.getElementById("rows"));
    this.rows = Array.from({ length: Math.min(IN_SIGHT, run.updates) }, (_, n) => {
      const row = body.insertRow();
      row.insertCell().append(document.createElement("button"));
      row.onclick = () => go(this.first + n);
      this.columns.forEach(() => row.insertCell());
      return row;
    });
    this.box.onscroll = () => {
      if (this.box.scrollTop === this.ownScroll) return;
      this.ownScroll = -1;
      this.first = 1 + Math.round(clamp(this.box.scrollTop / this.range(), 0, 1) * this.hidden);
      this.fill();
    };
  }

  range() {
    return Math.max(1, this.box.scrollHeight - this.box.clientHeight);
  }

  /** Mark an update and bring it into sight. Those past `known` stay secret. @param {number} current @param {number} known */
  show(current, known) {
    Object.assign(this, { current, known });
    if (current < this.first || current >= this.first + IN_SIGHT) {
      this.first = clamp(current - 2, 1, this.hidden + 1);
      this.box.scrollTop = ((this.first - 1) / Math.max(1, this.hidden)) * this.range();
      this.ownScroll = this.box.scrollTop;
    }
    this.fill();
  }

  fill() {
    this.rows.forEach((row, n) => {
      const k = this.first + n;
      const cells = resolve(this.columns, this.run.cursors(this.run.momentAt("update", k))).map(
        (/** @type {string | number} */ cell) => (typeof cell === "number" ? plain(cell) : unmarked(cell)),
      );
      row.setAttribute("aria-current", String(k === this.current));
      /** @type {HTMLElement} */ (row.cells[0].firstChild).textContent = plain(k);
      cells.forEach(
        (/** @type {string} */ text, /** @type {number} */ column) =>
          (row.cells[column + 1].textContent = k <= this.known ? text : "?"),
      );
    });
  }
}
