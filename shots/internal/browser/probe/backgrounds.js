// A canvas cannot paint a CSS background, but it can draw an SVG picture that holds a node with one.

const BACKGROUND_PROPERTIES = [
  'background-color', 'background-image', 'background-position', 'background-size', 'background-repeat',
  'background-origin', 'background-clip', 'background-blend-mode', 'padding', 'border-width',
];

/** Returns the declarations that paint a node's background again. @param {CSSStyleDeclaration} style */
const backgroundOf = (style) => BACKGROUND_PROPERTIES.map((name) => `${name}:${style.getPropertyValue(name)}`).join(';');

/** @param {string} address @returns {Promise<HTMLImageElement>} */
function loadPicture(address) {
  return new Promise((resolve, reject) => {
    const image = new Image();
    image.addEventListener('load', () => resolve(image));
    image.addEventListener('error', reject);
    setTimeout(reject, 3000); // an app's server may never answer
    image.src = address;
  });
}

/** Paints CSS backgrounds on canvases. */
class Backgrounds {
  /** @type {Map<string, Promise<string>>} */
  #inlined = new Map();

  /**
   * Returns null where a picture does not load or may not be read.
   * @param {string} background from backgroundOf @param {number} width @param {number} height @param {number} longest side, at most
   */
  async paint(background, width, height, longest) {
    try {
      for (const [whole, address] of background.matchAll(/url\("((?!data:)[^"]*)"\)/g)) {
        background = background.replace(whole, `url("${await this.#inline(address)}")`);
      }
      const node = document.createElement('div');
      const style = `${background};border-style:solid;border-color:transparent;box-sizing:border-box;width:${width}px;height:${height}px`;
      const markup = new XMLSerializer().serializeToString(node).replace('<div', () => `<div style="${style.replace(/["&<]/g, (c) => `&#${c.charCodeAt(0)};`)}"`);
      const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}"><foreignObject width="100%" height="100%">${markup}</foreignObject></svg>`;
      const scale = Math.min(1, longest / Math.max(width, height));
      const pen = scratchCanvas(Math.ceil(width * scale), Math.ceil(height * scale));
      pen.drawImage(await loadPicture(`data:image/svg+xml,${encodeURIComponent(svg)}`), 0, 0, pen.canvas.width, pen.canvas.height);
      pen.getImageData(0, 0, 1, 1); // throws if the canvas may not be read
      return pen;
    } catch {
      return null;
    }
  }

  /** An SVG picture loads nothing, so what it shows must be inside it. @param {string} address */
  #inline(address) {
    let inlined = this.#inlined.get(address);
    if (!inlined) {
      inlined = loadPicture(address).then((image) => {
        const pen = scratchCanvas(image.naturalWidth, image.naturalHeight);
        pen.drawImage(image, 0, 0, image.naturalWidth, image.naturalHeight);
        return pen.canvas.toDataURL();
      });
      this.#inlined.set(address, inlined);
    }
    return inlined;
  }

  /**
   * Returns the mean colour of nodes that lie on each other and on white.
   * @param {Element[]} nodes from the bottom up @param {Colors} colors
   */
  async mean(nodes, colors) {
    const [width, height] = [480, 300];
    const styles = nodes.map((node) => getComputedStyle(node));
    const pen = styles.some((style) => style.backgroundImage !== 'none') ? scratchCanvas(width, height) : scratchCanvas(1, 1);
    pen.fillStyle = '#fff';
    pen.fillRect(0, 0, width, height);
    for (const style of styles) {
      const painted = style.backgroundImage !== 'none' && await this.paint(backgroundOf(style), width, height, width);
      pen.fillStyle = style.backgroundColor;
      if (painted) pen.drawImage(painted.canvas, 0, 0);
      else pen.fillRect(0, 0, width, height);
    }
    const { data } = pen.getImageData(0, 0, pen.canvas.width, pen.canvas.height);
    const sums = [0, 0, 0, 0];
    data.forEach((value, i) => (sums[i % 4] += value));
    return colors.read(`rgb(${sums.slice(0, 3).map((sum) => Math.round((4 * sum) / data.length))})`, 1);
  }
}
