// Plays each figure's reel (see reels.py), so that a reader can hold any frame and go on from it.
// A classic script in a block of its own: file:// loads no modules, and MkDocs pages have others.
"use strict";
{
  /** @typedef {{size: number[], colours: Record<string, number[][]>, delays: number[], changes: string[]}} Content */

  class Reel {
    /** @param {Content} content */
    constructor(content) {
      this.content = content;
      this.last = content.changes.length - 1;
      this.at = -1;
      this.pixels = new Uint8Array(content.size[0] * content.size[1]);
    }

    /** @param {string} src @returns {Promise<Reel>} */
    static load(src) {
      return new Promise((resolve, reject) => {
        const script = Object.assign(document.createElement("script"), { src, onerror: reject });
        script.onload = () => resolve(new Reel(Reflect.get(script, "reel")));
        document.head.append(script);
      });
    }

    /** One change leads to its frame, and applied again it leads back. @param {number} frame */
    async seek(frame) {
      const words = new Uint32Array(this.pixels.buffer);
      while (this.at !== frame) {
        const text = atob(this.content.changes[this.at < frame ? ++this.at : this.at--]);
        const packed = new Uint8Array(text.length).map((_, n) => text.charCodeAt(n));
        const stream = new Response(packed).body?.pipeThrough(new DecompressionStream("deflate"));
        const change = new DataView(await new Response(stream).arrayBuffer());
        for (let n = 0, next = Math.ceil(words.length / 8); n < words.length; n++) {
          if (change.getUint8(n >> 3) & (128 >> (n & 7))) {
            words[n] ^= change.getUint32(next, true);
            next += 4;
          }
        }
      }
    }

    /** @param {HTMLCanvasElement} canvas @param {string} theme */
    paint(canvas, theme) {
      const { pixels, content } = this;
      const inks = new Uint32Array(new Uint8Array(content.colours[theme].flatMap((c) => [...c, 255])).buffer);
      const picture = new ImageData(content.size[0], content.size[1]);
      const colours = new Uint32Array(picture.data.buffer);
      for (let n = 0; n < colours.length; n++) colours[n] = inks[pixels[n]];
      [canvas.width, canvas.height] = content.size;
      canvas.getContext("2d")?.putImageData(picture, 0, 0);
    }
  }

  const CONTROLS = `<div class="controls">
    <button class="play">Play</button>
    <button class="back" aria-label="Previous frame">‹</button>
    <button class="on" aria-label="Next frame">›</button>
    <input type="range" aria-label="Frame" value="100">
    <span role="status"></span>
  </div>`;

  /** @param {HTMLElement} figure */
  const enliven = (figure) => {
    /** @param {string} selector @returns {any} */
    const part = (selector) => figure.querySelector(selector);
    part("picture").insertAdjacentHTML("afterend", '<canvas hidden aria-hidden="true"></canvas>');
    part(".screen").insertAdjacentHTML("afterend", CONTROLS);
    const [still, canvas, slider, button] = ["img", "canvas", "input", ".play"].map(part);
    // A browser prints without waiting for another source, so paper has a light still of its own.
    canvas.after(
      Object.assign(new Image(), { loading: "lazy", className: "paper", alt: still.alt, src: still.src }),
    );
    /** @type {Record<string, Reel>} */
    const reels = {};
    let [frame, playing, timer, queue] = [Infinity, false, 0, Promise.resolve()];

    /** The still has already chosen the shape and the theme. @param {(at: number, last: number) => number} pick */
    async function show(pick) {
      const shape = /-tall-\w+\.webp$/.test(still.currentSrc) ? "tall" : "wide";
      const reel = (reels[shape] ??= await Reel.load(`${figure.dataset.reels}-${shape}.js`));
      const began = performance.now();
      frame = Math.max(0, Math.min(pick(Math.min(frame, reel.last), reel.last), reel.last));
      await reel.seek(frame);
      reel.paint(canvas, still.currentSrc.endsWith("-dark.webp") ? "dark" : "light");
      canvas.hidden = frame === reel.last; // the still is that frame, and sharper
      Object.assign(slider, { max: reel.last, value: frame });
      setPlaying(playing && frame < reel.last);
      const wait = reel.content.delays[frame] - (performance.now() - began);
      if (playing) timer = setTimeout(() => ask((at) => (playing ? at + 1 : at)), wait);
    }

    /** Requests take turns, since a seek takes time. @param {Parameters<typeof show>[0]} pick */
    function ask(pick) {
      part("span").textContent = "";
      queue = queue.then(() => show(pick)).catch(giveUp);
    }

    function giveUp() {
      setPlaying(false);
      part("span").textContent = "The animation could not be loaded.";
    }

    /** @param {boolean} wanted */
    function setPlaying(wanted) {
      clearTimeout(timer);
      playing = wanted;
      const label = playing ? "Pause" : "Play";
      if (button.textContent !== label) button.textContent = label; // new text would lose a click
    }

    /** @param {Parameters<typeof show>[0]} pick */
    function hold(pick) {
      setPlaying(false);
      ask(pick);
    }

    function toggle() {
      setPlaying(!playing);
      if (playing) ask((at, last) => (at === last ? 0 : at));
    }

    let dragged = 0;
    slider.oninput = () => {
      dragged = slider.value / (slider.max || 100);
      hold((_, last) => Math.round(dragged * last));
    };
    part(".back").onclick = () => hold((at) => at - 1);
    part(".on").onclick = () => hold((at) => at + 1);
    button.onclick = toggle;
    still.onload = () => canvas.hidden || ask((at) => at); // the phone was turned, or the theme
    if ("autoplay" in figure.dataset && !matchMedia("(prefers-reduced-motion: reduce)").matches) {
      still.decode().then(() => playing || frame < Infinity || toggle(), giveUp);
    }
  };

  /** A MkDocs theme has its own switch, so ask the page, not the system: light text means dark. */
  const followTheme = () => {
    for (const source of document.querySelectorAll("source")) {
      const green = Number(getComputedStyle(source).color.match(/[\d.]+/g)?.[1]);
      const media = green > 128 ? source.dataset.whenDark : "not all";
      if (source.dataset.whenDark && media && source.media !== media) source.media = media;
    }
  };

  followTheme();
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", followTheme);
  for (const element of [document.documentElement, document.body]) {
    new MutationObserver(followTheme).observe(element, { attributes: true });
  }
  for (const figure of document.querySelectorAll("figure")) if (figure.dataset.reels) enliven(figure);
}
