// Thousands of points that stand still. Which point shows at each pixel is worked out once, so a
// frame only looks up each pixel's owner, however many points there are.
import { DATA } from "./data.js";
import { Surface } from "./surface.js";

const SOLID = 128; // a marker's body outranks any faint edge; after that, the upper turn wins

export class Cloud {
  /** @param {Surface} surface @param {number} size in ems */
  constructor(surface, size) {
    this.sheet = new Surface(document.createElement("canvas")).begin(surface);
    const { width, height } = this.sheet.canvas;
    this.image = new ImageData(width, height);
    this.reach = Math.ceil(0.75 * size * surface.em * devicePixelRatio) + 1;
    this.sprites = DATA.shapes.flatMap((/** @type {string} */ _, /** @type {number} */ label) =>
      [false, true].map((hollow) => this.sprite(label, hollow, size)),
    );
    this.owners = new Int32Array(width * height);
    this.claims = new Int16Array(width * height);
    this.cells = new Uint16Array(width * height);
    /** @type {number[]} */
    this.covered = [];
    /** The pixels that have a new owner since the last drawing. @type {number[]} */
    this.fresh = [];
    /** Which points were hollow then. @type {ArrayLike<number> | null | undefined} */
    this.hollow = undefined;
    this.count = 0;
  }

  /** A marker's pixels. @param {number} label @param {boolean} hollow @param {number} size */
  sprite(label, hollow, size) {
    const [side, middle] = [2 * this.reach + 1, (this.reach + 0.5) / devicePixelRatio];
    this.sheet.pen.clearRect(0, 0, side, side);
    this.sheet.sample([middle, middle], label, hollow, size);
    return new Uint32Array(this.sheet.pen.getImageData(0, 0, side, side).data.buffer);
  }

  /** @param {number[]} at @param {number} row @param {number} label */
  add(at, row, label) {
    const { width, height } = this.image;
    const [sprite, side] = [this.sprites[2 * label], 2 * this.reach + 1];
    const [left, top] = at.map((c) => Math.floor(c * devicePixelRatio) - this.reach);
    const turn = (this.count++ % DATA.layers) * DATA.shapes.length + label + 1;
    for (let cell = 0; cell < sprite.length; cell++) {
      const [x, y, alpha] = [left + (cell % side), top + Math.floor(cell / side), sprite[cell] >>> 24];
      const [pixel, claim] = [y * width + x, alpha < SOLID ? alpha : SOLID + turn];
      if (!alpha || x < 0 || x >= width || y < 0 || y >= height || claim < this.claims[pixel]) continue;
      if (!this.claims[pixel]) this.covered.push(pixel);
      this.fresh.push(pixel);
      this.claims[pixel] = claim;
      this.owners[pixel] = row;
      this.cells[pixel] = cell;
    }
  }

  /** @param {Surface} surface @param {ArrayLike<number>} classes @param {ArrayLike<number> | null} hollow */
  draw(surface, classes, hollow) {
    const { owners, cells, sprites } = this;
    const pixels = new Uint32Array(this.image.data.buffer);
    for (const pixel of hollow === this.hollow ? this.fresh : this.covered) {
      const row = owners[pixel];
      pixels[pixel] = sprites[2 * classes[row] + (hollow ? hollow[row] : 0)][cells[pixel]];
    }
    Object.assign(this, { hollow, fresh: [] });
    this.sheet.pen.putImageData(this.image, 0, 0);
    surface.paste(this.sheet);
  }
}
