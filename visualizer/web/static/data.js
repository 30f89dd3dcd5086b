// What Python put in the page.

/** @type {any} */
export const DATA = JSON.parse(document.getElementById("data")?.textContent ?? "{}");

/** @type {Record<string, new (buffer: ArrayBuffer) => ArrayLike<number>>} */
const ARRAYS = { uint8: Uint8Array, uint16: Uint16Array, uint32: Uint32Array, float64: Float64Array };

/** @param {{type: string, base64: string}} packed */
export function unpack({ type, base64 }) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return Float64Array.from(new ARRAYS[type](bytes.buffer));
}
