const STILL_MS = 100;

/** @param {number} milliseconds */
const pause = (milliseconds) => new Promise((done) => setTimeout(done, milliseconds));

/** Brings CSS animations to their end, and holds those that have none at their start. @param {(Document | ShadowRoot)[]} roots */
function restAnimations(roots) {
  for (const animation of roots.flatMap((root) => root.getAnimations())) {
    if (Number.isFinite(animation.effect?.getComputedTiming().endTime) && animation.playbackRate) animation.finish();
    else Object.assign(animation, { currentTime: 0 }).pause();
  }
}

/** Returns where every node is, and whether a font or picture is still on its way. */
function layoutNow() {
  const roots = rootsIn(document);
  restAnimations(roots);
  /** @type {Map<Element, string>} */
  const places = new Map();
  let loading = false;
  for (const node of roots.flatMap((root) => Array.from(root.querySelectorAll('*')))) {
    const { x, y, width, height } = node.getBoundingClientRect();
    if (width || height) places.set(node, `${x} ${y} ${width} ${height}`);
    if (!(node instanceof HTMLImageElement) || node.complete) continue;
    node.loading = 'eager';
    loading = true;
  }
  return { places, loading: loading || document.fonts.status === 'loading' };
}

/** Watches the page for 100 ms. @returns {Promise<{loading: boolean, moved: Element[]}>} */
async function watchLayout() {
  const before = layoutNow();
  /** @type {Set<Element>} */
  const moved = new Set();
  let loading = before.loading;
  // Halfway too, or what swings to and fro might pass for still.
  for (let half = 0; half < 2; half++) {
    await pause(STILL_MS / 2);
    const after = layoutNow();
    for (const [node, place] of after.places) if (before.places.get(node) !== place) moved.add(node);
    for (const node of before.places.keys()) if (!after.places.has(node)) moved.add(node);
    loading ||= after.loading;
  }
  if (!loading && !moved.size) await Promise.race([Promise.allSettled(Array.from(document.images, (image) => image.decode())), pause(1000)]);
  return { loading, moved: [...moved] };
}

/** A form with one password and little else asks the visitor to sign in. @param {Profile} profile */
function asksToSignIn(profile) {
  const fields = findAll('input:not([type=hidden],[type=checkbox],[type=submit],[type=button]),textarea,select').filter(isShown);
  return fields.filter((field) => field.matches('[type=password]')).length === 1 && fields.length <= 3 && !findAll(profile.elements).length;
}

/** A stylesheet that did not come may have declared the page's fonts. */
function lacksStylesheet() {
  const failed = (/** @type {PerformanceEntry} */ entry) => entry instanceof PerformanceResourceTiming &&
    /^(link|css)$/.test(entry.initiatorType) && /font|\.css/.test(entry.name) && (entry.responseStatus >= 400 || !entry.nextHopProtocol && !entry.responseStatus);
  return performance.getEntriesByType('resource').some(failed);
}
