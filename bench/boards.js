export const PICTURE = { width: 1440, height: 900 };

const WORDS = ('order flour prove dough heat oven slice loaves pack boxes call supplier clean trays count stock plan menu ' +
  'taste crumb weigh salt feed starter shape rolls score crust cool racks print labels book courier').split(' ');
const FILLS = ['#fde68a', '#bbf7d0', '#bfdbfe', '#fbcfe8'];

/** Returns words that differ with the seed, so that nothing measured for one board serves another. @param {number} seed @param {number} count */
export function words(seed, count) {
  let state = Math.imul(seed + 1, 2654435761) >>> 0;
  return Array.from({ length: count }, () => WORDS[((state = (Math.imul(state, 1664525) + 1013904223) >>> 0) >>> 16) % WORDS.length]).join(' ');
}

/**
 * Returns a grid of stickies and shapes in the picture's proportions. Every tenth is faulty: by turns clipped, faint or on its neighbour.
 * @param {number} count @param {number} seed
 */
export function board(count, seed) {
  const columns = Math.ceil(Math.sqrt(count * 1.1)), [across, down] = [240, 165];
  const width = Math.ceil((columns * across + 40) / 8) * 8;
  const elements = Array.from({ length: count }, (_, i) => {
    const fault = i % 10 === 3 ? Math.floor(i / 10) % 3 : -1, own = seed * count + i;
    return {
      id: `e${i}`, type: i % 4 === 2 ? 'shape' : 'sticky', fill: FILLS[i % 4], width: 180, height: 100,
      x: 40 + (i % columns) * across, y: 40 + Math.floor(i / columns) * down + (fault === 2 ? (i < columns ? 77 : -77) : 0),
      text: `${own} ${words(own, fault === 0 ? 17 : 4)}`, ...(fault === 1 && { color: '#c9b6c0' }),
    };
  });
  return { width, height: width * PICTURE.height / PICTURE.width, elements };
}
