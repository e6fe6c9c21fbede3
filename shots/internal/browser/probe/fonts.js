const GENERIC_FAMILY = /^(serif|sans-serif|monospace|cursive|fantasy|system-ui|ui-.*|emoji|math|fangsong|-apple-system|BlinkMacSystemFont)$/i;

/** @param {string} family */
const unquoted = (family) => family.trim().replace(/^"(.*)"$/, '$1');

/** Tells which font a text was meant to have and did not get. It lasts for one measurement, since fonts load as they are needed. */
class LostFonts {
  #faces = Array.from(document.fonts, (face) => ({ family: unquoted(face.family).toLowerCase(), failed: face.status === 'error' }));
  #anyFailed = this.#faces.some(({ failed }) => failed);
  /** @type {Map<string, boolean>} */
  #installed = new Map();

  /** @param {boolean} importFailed whether a stylesheet that may have declared fonts did not come */
  constructor(importFailed) {
    this.importFailed = importFailed;
  }

  /** @param {CSSStyleDeclaration} style @param {string} text @param {boolean} latin @param {Ink} ink @returns {string | undefined} */
  of(style, text, latin, ink) {
    if (!this.#anyFailed && !this.importFailed) return undefined;
    const families = (style.fontFamily.match(/"[^"]*"|[^,\s][^,]*/g) ?? []).map(unquoted);
    for (const [place, family] of families.entries()) {
      const faces = this.#faces.filter((face) => face.family === family.toLowerCase());
      if (faces.some(({ failed }) => failed) && !document.fonts.check(`${style.fontStyle} ${style.fontWeight} 16px "${family}"`, text)) return family;
      const drawn = faces.length > 0 || GENERIC_FAMILY.test(family) || this.#isInstalled(family, ink);
      if (!drawn && place === 0 && this.importFailed) return family;
      if (drawn && latin) break; // other scripts go on down the list
    }
    return undefined;
  }

  /** @param {string} family @param {Ink} ink */
  #isInstalled(family, { pen }) {
    const width = (/** @type {string} */ families) => {
      pen.font = `40px ${families}`;
      return pen.measureText('Hamburgefontsiv').width;
    };
    if (!this.#installed.has(family)) {
      this.#installed.set(family, ['monospace', 'serif'].some((fallback) => width(`"${family}",${fallback}`) !== width(fallback)));
    }
    return this.#installed.get(family);
  }
}
