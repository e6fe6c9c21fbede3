/**
 * Counts the non-whitespace UTF-16 units on each laid-out line of an element, as a finding's `lines` does.
 * @param {HTMLElement} element
 */
export function countLines(element) {
  const { transform } = element.style, range = new Range(), counts = [];
  element.style.transform = "none"; // turned lines have no common top
  let bottom = -Infinity, top = Infinity;
  for (const texts = document.createTreeWalker(element, NodeFilter.SHOW_TEXT); texts.nextNode();) {
    for (const { 0: character, index } of String(texts.currentNode.nodeValue).matchAll(/\S/gu)) {
      range.setStart(texts.currentNode, index);
      range.setEnd(texts.currentNode, index + character.length);
      const box = range.getBoundingClientRect(), middle = box.top + box.height / 2;
      if (counts.length === 0 || (box.height > 0 && (middle > bottom || middle < top))) {
        counts.push(0);
        ({ top, bottom } = box);
      }
      counts[counts.length - 1] += character.length;
    }
  }
  element.style.transform = transform;
  return counts;
}
