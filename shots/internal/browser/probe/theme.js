/** The window that a theme's rules are held to, since the real one takes the size of each picture. */
const WINDOW = { width: 1440, height: 900 };

/** What a theme's stylesheets ask of the stage. Reading them also fixes them at WINDOW. */
class Theme {
  importFailed = false;
  hasPseudos = false;
  /** @type {Set<string>} selectors of the nodes whose style may depend on their siblings */
  #placed = new Set();
  /** @type {HTMLIFrameElement | undefined} */
  #window;

  /** @param {CSSStyleSheet[]} sheets */
  constructor(sheets) {
    for (const sheet of sheets) this.#read(sheet.cssRules);
    this.#window?.remove();
  }

  /** Reports whether any of these nodes may be drawn differently in another place among them. @param {Element[]} roots */
  dependsOnPlace(roots) {
    const selector = [...this.#placed].join();
    return selector !== '' && roots.some((root) => root.matches(selector));
  }

  /** @param {CSSRuleList} rules */
  #read(rules) {
    for (const rule of Array.from(rules)) {
      if (rule instanceof CSSMediaRule || rule instanceof CSSImportRule) this.#freeze(rule.media);
      if (rule instanceof CSSImportRule) this.#readImport(rule);
      if (rule instanceof CSSStyleRule) this.#readSelector(rule.selectorText);
      // With any other value a slow font would be left out.
      if (rule instanceof CSSFontFaceRule) rule.style.setProperty('font-display', 'block');
      else if ('style' in rule && rule.style instanceof CSSStyleDeclaration) freezeUnits(rule.style);
      if ('cssRules' in rule && rule.cssRules instanceof CSSRuleList) this.#read(rule.cssRules);
    }
  }

  /** @param {CSSImportRule} rule */
  #readImport(rule) {
    const sheet = new URL(rule.href, rule.parentStyleSheet?.href ?? undefined).origin === location.origin ? rule.styleSheet : null;
    const rules = sheet && rulesOf(sheet);
    if (rules?.length) this.#read(rules);
    else this.importFailed = true;
  }

  /** @param {MediaList} media */
  #freeze(media) {
    if (!media.mediaText) return;
    if (!this.#window) {
      this.#window = document.body.appendChild(document.createElement('iframe'));
      this.#window.style.cssText = `all:initial;position:fixed;width:${WINDOW.width}px;height:${WINDOW.height}px`;
      this.#window.getBoundingClientRect();
    }
    media.mediaText = this.#window.contentWindow?.matchMedia(media.mediaText).matches ? 'all' : 'not all';
  }

  /** Keeps the names that stand with a position, such as the ".card" of ".card:first-child"; if in doubt, "*". @param {string} selector */
  #readSelector(selector) {
    this.hasPseudos ||= /::(before|after)/.test(selector);
    const bare = selector.replace(/\\./g, '\0').replace(/\[[^\]]*\]/g, '').replace(/(:nth-[\w-]+)\([^()]*\)/g, '$1');
    for (const [, before, after] of bare.matchAll(/([\w\0.#-]*):(?:nth|first|last|only)-[\w-]*(?:child|type)|[+~] ([\w\0.#-]*)/g)) {
      const names = before ?? after;
      this.#placed.add(/^[.#]?[a-z_][\w-]*([.#][a-z_][\w-]*)*$/i.test(names) ? names : '*');
    }
  }
}

/** Returns null for a stylesheet that did not load. @param {CSSStyleSheet} sheet */
function rulesOf(sheet) {
  try {
    return sheet.cssRules;
  } catch {
    return null;
  }
}

/** Turns vw, vh and their kin into pixels. @param {CSSStyleDeclaration} style */
function freezeUnits(style) {
  /** @type {Record<string, number>} */
  const sides = { w: WINDOW.width, i: WINDOW.width, max: WINDOW.width, h: WINDOW.height, b: WINDOW.height, min: WINDOW.height };
  const written = style.cssText;
  const frozen = written.replace(/"(?:\\.|[^"\\])*"|url\([^")]*\)|(?<=^|[\s(,*/:])(-?[\d.]+)[sld]?v(w|h|min|max|i|b)\b/g,
    (whole, length, side) => (side ? `${(length * sides[side]) / 100}px` : whole));
  if (frozen !== written) style.cssText = frozen;
}
