import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { check } from './boardshot.js';
import { serveApps } from './serve.js';

const ZOOMS = [0.5, 1.5];

/**
 * For each board of an app, its only finding and the corner of that element in the app's own coordinates.
 * @typedef {Record<string, {id: string, x: number, y: number, fixed?: boolean} | null>} Boards
 */

/** @type {Boards} */
const reactFlow = {
  clean: null,
  clipped: { id: 'clipped:proof', x: 280, y: 200, fixed: true },
  overlap: { id: 'overlap:bake:cool', x: 284, y: 360 },
  culled: { id: 'unmeasured:far', x: 9000, y: 40 },
};

/** @type {Boards} */
const tldraw = {
  clean: null,
  clipped: { id: 'clipped:shape:caption:shape:oven', x: 20, y: 330 },
  overlap: { id: 'overlap:shape:pack:shape:send', x: 500, y: 260 },
  culled: { id: 'unmeasured:shape:far', x: 9000, y: 40 },
};

const apps = await serveApps();
after(apps.close);

for (const { app, profile, boards } of [
  { app: 'reactflow', profile: 'reactflow', boards: reactFlow },
  { app: 'reactflow-12', profile: 'reactflow', boards: reactFlow },
  { app: 'tldraw', profile: 'tldraw', boards: tldraw },
]) {
  for (const [board, expected] of Object.entries(boards)) {
    test(`${app}: ${board}, at zooms ${ZOOMS.join(' and ')}`, async () => {
      const reports = await check(['--page-profile', profile, ...ZOOMS.map((zoom) => `${apps.origin}/${app}.html?board=${board}&zoom=${zoom}`)]);
      assert.equal(reports.length, ZOOMS.length);
      for (const { findings, logs } of reports) {
        const found = findings.map(({ id, box, fix }) => ({ id, x: Math.round(box.x), y: Math.round(box.y), ...(fix?.proven && { fixed: true }) }));
        assert.deepEqual(found, expected ? [expected] : []);
        assert.equal(logs, undefined);
      }
    });
  }
}
