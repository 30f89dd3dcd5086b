// The table of updates. However long the run, only the rows in sight exist.
import { element } from "./controls.js";
import { plain, unmarked } from "./format.js";
import { clamp } from "./maths.js";
import { resolve } from "./values.js";

const LONGEST_SCROLL = 200000; // rows' worth of height: browsers limit an element's size
const EXPENDABLE = ["x", "epoch", "y", "z", "sample"]; // a narrow table drops these columns, in turn

export class UpdateTable {
  /** @param {import("./moments.js").Run} run @param {(update: number) => void} go */
  constructor(run, go) {
    this.run = run;
    this.box = element("table");
    this.table = /** @type {HTMLTableElement} */ (this.box.querySelector("table"));
    this.body = this.table.tBodies[0];
    this.first = 1;
    this.current = this.known = this.inSight = this.ownScroll = 0;
    this.body.onclick = ({ target }) => {
      const row = /** @type {HTMLElement} */ (target).closest("tr");
      if (row) go(this.first + row.sectionRowIndex);
    };
    this.box.onscroll = () => {
      if (this.box.scrollTop === this.ownScroll) return;
      this.ownScroll = -1;
      this.first = 1 + Math.round(clamp(this.box.scrollTop / this.range(), 0, 1) * this.outOfSight());
      this.fill();
    };
    new ResizeObserver(() => this.resize()).observe(this.box, { box: "border-box" });
  }

  range() {
    return Math.max(1, this.box.scrollHeight - this.box.clientHeight);
  }

  outOfSight() {
    return Math.max(0, this.known - this.inSight);
  }

  resize() {
    if (this.box.hidden) return;
    this.inSight = Math.max(1, Math.floor(this.box.clientHeight / this.table.rows[0].offsetHeight) - 1);
    this.table.dataset.without = "";
    this.scrollTo(this.current);
  }

  /** Mark an update and bring it into sight. Those past `known` do not exist yet. @param {number} current @param {number} known */
  show(current, known) {
    Object.assign(this, { current, known });
    if (this.box.hidden) return;
    const inSight = current >= this.first && current < this.first + this.inSight;
    this.scrollTo(inSight ? this.first + (this.inSight >> 1) : current);
  }

  /** @param {number} middle */
  scrollTo(middle) {
    this.first = clamp(middle - (this.inSight >> 1), 1, this.outOfSight() + 1);
    this.box.style.setProperty("--out-of-sight", String(Math.min(this.outOfSight(), LONGEST_SCROLL)));
    this.fill();
    this.box.scrollTop = ((this.first - 1) / Math.max(1, this.outOfSight())) * this.range();
    this.ownScroll = this.box.scrollTop;
  }

  fill() {
    const { body, box, run, table } = this;
    const count = Math.min(this.inSight, this.known);
    while (body.rows.length > count) body.deleteRow(-1);
    while (body.rows.length < count)
      body.append(/** @type {HTMLTemplateElement} */ (box.querySelector("template")).content.cloneNode(true));
    for (const row of body.rows) {
      const update = this.first + row.sectionRowIndex;
      const cells = resolve(Object.values(run.told.table), run.cursors(run.momentAt("update", update)));
      row.ariaCurrent = String(update === this.current);
      [...row.cells].forEach((cell, n) => {
        const text = typeof cells[n] === "number" ? plain(cells[n]) : unmarked(cells[n]);
        (cell.firstElementChild ?? cell).textContent = text;
      });
    }
    for (const column of EXPENDABLE)
      if (table.offsetWidth > box.clientWidth) table.dataset.without += ` ${column}`;
  }
}
