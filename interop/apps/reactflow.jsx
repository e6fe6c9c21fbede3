// A flow chart. The address names its board, and the camera's zoom: /reactflow.html?board=clean&zoom=1
import { Background, Controls, Handle, MarkerType, MiniMap, Position, ReactFlow } from '@xyflow/react';
import { createRoot } from 'react-dom/client';
import '@xyflow/react/dist/style.css';

/** @typedef {import('@xyflow/react').Node<{label: string}>} Step */

/** @param {import('@xyflow/react').NodeProps<Step>} props */
function Ticket({ data }) {
  return (
    <div style={{ boxSizing: 'border-box', width: 160, height: 48, padding: 12, borderRadius: 8, background: '#ffe9a8', color: '#222' }}>
      <Handle type="target" position={Position.Left} />
      <div style={{ overflow: 'hidden', whiteSpace: 'nowrap' }}>{data.label}</div>
      <Handle type="source" position={Position.Bottom} />
    </div>
  );
}

/** @type {Step[]} */
const clean = [
  { id: 'order', type: 'input', position: { x: 0, y: 0 }, data: { label: 'Take the order' } },
  { id: 'mix', position: { x: 0, y: 140 }, data: { label: 'Mix the dough' } },
  { id: 'proof', type: 'ticket', position: { x: 280, y: 200 }, data: { label: 'Let it rise' } },
  { id: 'oven', type: 'group', position: { x: 260, y: 320 }, width: 400, height: 120, data: { label: '' } },
  { id: 'bake', parentId: 'oven', position: { x: 24, y: 40 }, data: { label: 'Bake' } },
  { id: 'cool', type: 'output', parentId: 'oven', position: { x: 224, y: 40 }, data: { label: 'Cool' } },
];
const edges = [
  { id: 'order-mix', source: 'order', target: 'mix', label: 'by ten', markerEnd: { type: MarkerType.ArrowClosed } },
  { id: 'mix-proof', source: 'mix', target: 'proof', type: 'smoothstep', animated: true },
  { id: 'proof-bake', source: 'proof', target: 'bake' },
];

/** @param {string} id @param {Partial<Step>} change */
const changed = (id, change) => clean.map((node) => (node.id === id ? { ...node, ...change } : node));

/** @type {Record<string, Step[]>} */
const boards = {
  clean,
  clipped: changed('proof', { data: { label: 'Let it rise overnight in the cold room' } }),
  overlap: changed('cool', { position: { x: 150, y: 60 } }),
  culled: [...clean, { id: 'far', position: { x: 9000, y: 40 }, width: 150, height: 40, handles: [], data: { label: 'Deliver' } }],
};

const query = new URLSearchParams(location.search);
createRoot(/** @type {Element} */ (document.querySelector('#app'))).render(
  <ReactFlow
    defaultNodes={boards[query.get('board') ?? 'clean']}
    defaultEdges={edges}
    nodeTypes={{ ticket: Ticket }}
    defaultViewport={{ x: 90, y: 50, zoom: Number(query.get('zoom') ?? 1) }}
    onlyRenderVisibleElements
  >
    <Background />
    <Controls />
    <MiniMap />
  </ReactFlow>,
);
