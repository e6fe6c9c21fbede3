/** @returns {CanvasRenderingContext2D} */
function scratchCanvas(/** @type {number} */ width, /** @type {number} */ height) {
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  return /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d', { willReadFrequently: true }));
}

/** Reads computed colours as 0xRRGGBBAA in sRGB. */
class Colors {
  /** @type {Map<string, number[]>} */
  #known = new Map([['none', [0, 0, 0, 0]]]);
  #pen = scratchCanvas(1, 1);

  /** @param {string} color @param {number} opacity */
  read(color, opacity) {
    let channels = this.#known.get(color);
    if (!channels) this.#known.set(color, (channels = this.#parse(color)));
    const [red, green, blue, alpha] = channels;
    const shown = Math.round(alpha * opacity * 255);
    return shown && ((red << 24) | (green << 16) | (blue << 8) | shown) >>> 0;
  }

  /** @param {string} color */
  #parse(color) {
    if (color.startsWith('rgb')) return [...(color.match(/[\d.]+/g) ?? []).map(Number), 1].slice(0, 4);
    this.#pen.clearRect(0, 0, 1, 1);
    this.#pen.fillStyle = color;
    this.#pen.fillRect(0, 0, 1, 1);
    const [red, green, blue, alpha] = this.#pen.getImageData(0, 0, 1, 1).data;
    return [red, green, blue, alpha / 255];
  }
}
