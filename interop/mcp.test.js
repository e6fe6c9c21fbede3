import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { after, test } from 'node:test';
import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { BINARY, startSidecar } from './boardshot.js';

const board = await readFile(new URL('../examples/checks/clipped.json', import.meta.url), 'utf8');
const sidecar = await startSidecar();
after(sidecar.stop);

/** @type {Record<string, (token: string) => import('@modelcontextprotocol/client').Transport>} */
const transports = {
  http: (token) => new StreamableHTTPClientTransport(new URL('/mcp', sidecar.url), { requestInit: { headers: { Authorization: `Bearer ${token}` } } }),
  stdio: (token) => new StdioClientTransport({ command: BINARY, args: ['mcp'], env: { BOARDSHOT_URL: sidecar.url, BOARDSHOT_TOKEN: token } }),
};

/** @param {Client} client @param {string} name @param {Record<string, unknown>} [args] */
async function call(client, name, args = {}) {
  const { content, isError = false, structuredContent } = await client.callTool({ name, arguments: args });
  assert.equal(structuredContent, undefined);
  const text = content.map((block) => (block.type === 'text' ? block.text : '')).join('');
  return { text, isError, images: content.filter((block) => block.type === 'image') };
}

for (const [name, transport] of Object.entries(transports)) {
  // The first shakes hands as clients did before protocol 2026-07-28, and the second asks what the server speaks.
  for (const mode of /** @type {const} */ (['legacy', 'auto'])) {
    test(`an agent looks at a board and mends it over ${name}, with ${mode} negotiation`, async (t) => {
      const id = `${name}-${mode}`;
      await sidecar.admin('PUT', `/v1/boards/${id}`, board);
      const { token } = await sidecar.admin('POST', '/v1/sessions', JSON.stringify({ board: id, shots: 1, access: 'edit' }));
      const client = new Client({ name: 'boardshot-interop', version: '1' }, { versionNegotiation: { mode } });
      t.after(() => client.close());
      await client.connect(transport(token));
      t.diagnostic(`protocol ${client.getNegotiatedProtocolVersion()}`);

      assert.match(client.getInstructions() ?? '', /board/);
      const { tools } = await client.listTools();
      assert.deepEqual(tools.map((tool) => tool.name).sort(), ['check_board', 'edit_board', 'locate_on_board', 'note_board', 'read_board', 'screenshot_board']);

      const shot = await call(client, 'screenshot_board');
      assert.match(shot.text, /error clipped:flour/);
      assert.deepEqual(shot.images.map(({ mimeType, data }) => [mimeType, Buffer.from(data, 'base64').toString('hex', 0, 2)]), [['image/jpeg', 'ffd8']]);
      assert.match((await call(client, 'locate_on_board', { x: 0.5, y: 0.4, space: 'unit' })).text, /flour/);
      assert.match((await call(client, 'read_board')).text, /stoneground/);
      assert.equal((await call(client, 'note_board', { text: 'The last line is cut.', element: 'flour' })).isError, false);
      assert.match((await call(client, 'edit_board', { applyPatch: true })).text, /version 2/i);
      assert.match((await call(client, 'check_board')).text, /version 2: pass/);

      const refused = await call(client, 'screenshot_board');
      assert.deepEqual([refused.isError, refused.images], [true, []]);
      assert.match(refused.text, /^budget_spent/);
    });
  }
}

test('a wrong token does not connect over http', async () => {
  const client = new Client({ name: 'boardshot-interop', version: '1' });
  await assert.rejects(client.connect(transports.http('wrong')), { status: 403 });
});
