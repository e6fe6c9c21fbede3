// A whiteboard. The address names its board, and the camera's zoom: /tldraw.html?board=clean&zoom=1
import { getAssetUrls } from '@tldraw/assets/selfHosted';
import { createRoot } from 'react-dom/client';
import { Tldraw, createShapeId as id, toRichText } from 'tldraw';
import 'tldraw/tldraw.css';

/** @typedef {import('tldraw').TLShapePartial} Shape */

/** @param {string} name @param {number} x @param {number} y @param {string} words @param {Partial<import('tldraw').TLGeoShapeProps>} [props] @returns {Shape} */
const box = (name, x, y, words, props) => ({ id: id(name), type: 'geo', x, y, props: { w: 160, h: 80, richText: toRichText(words), ...props } });

/** @param {string} words @returns {Shape} */
const caption = (words) => ({ id: id('caption'), type: 'text', parentId: id('oven'), x: 20, y: 130, props: { richText: toRichText(words) } });

/** @type {Shape[]} */
const clean = [
  box('order', 0, 0, 'Order'),
  box('mix', 360, 0, 'Mix', { geo: 'ellipse', fill: 'solid' }),
  { id: id('next'), type: 'arrow', x: 160, y: 40, props: { end: { x: 200, y: 0 }, richText: toRichText('then') } },
  { id: id('reminder'), type: 'note', x: 600, y: 0, props: { color: 'yellow', richText: toRichText('Buy flour') } },
  { id: id('oven'), type: 'frame', x: 0, y: 200, props: { w: 440, h: 200, name: 'Oven' } },
  { ...box('bake', 20, 20, 'Bake', { fill: 'semi' }), parentId: id('oven') },
  { ...box('cool', 240, 20, 'Cool', { geo: 'hexagon', dash: 'dashed' }), parentId: id('oven') },
  caption('Forty minutes'),
];

/** @param {Shape} shape */
const changed = (shape) => clean.map((other) => (other.id === shape.id ? shape : other));

/** @type {Record<string, Shape[]>} */
const boards = {
  clean,
  clipped: changed(caption('Forty minutes, then ten more with the door open')),
  overlap: [...clean, box('pack', 500, 260, 'Pack'), box('send', 630, 320, 'Send', { dash: 'dashed' })],
  culled: [...clean, box('far', 9000, 40, 'Deliver')],
};

const query = new URLSearchParams(location.search);
createRoot(/** @type {Element} */ (document.querySelector('#app'))).render(
  <Tldraw
    assetUrls={getAssetUrls({ baseUrl: '/assets' })}
    onMount={(editor) => {
      editor.createShapes(boards[query.get('board') ?? 'clean']);
      editor.setCamera({ x: 60, y: 40, z: Number(query.get('zoom') ?? 1) });
    }}
  />,
);
