import { once } from 'node:events';
import { cp, readFile, writeFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { extname, join } from 'node:path';
import { build } from 'esbuild';

/** @type {Record<string, string>} */
const TYPES = { '.html': 'text/html', '.js': 'text/javascript', '.css': 'text/css', '.svg': 'image/svg+xml' };

/** @type {Record<string, {source: string, alias?: Record<string, string>}>} */
const APPS = {
  'reactflow': { source: 'reactflow' },
  'reactflow-12': { source: 'reactflow', alias: { '@xyflow/react': 'xyflow-react-12' } },
  'tldraw': { source: 'tldraw' },
};

/** Builds the apps into dist/, and serves that on a free port. */
export async function serveApps() {
  const dist = join(import.meta.dirname, 'dist');
  for (const [name, { source, alias }] of Object.entries(APPS)) {
    await build({
      absWorkingDir: import.meta.dirname, entryPoints: { [name]: `apps/${source}.jsx` }, outdir: dist, alias,
      bundle: true, minify: true, format: 'esm', jsx: 'automatic',
    });
    await writeFile(join(dist, `${name}.html`), `<!doctype html><meta charset="utf-8"><link rel="stylesheet" href="${name}.css">
      <div id="app" style="position: fixed; inset: 0; font-family: sans-serif"></div><script type="module" src="${name}.js"></script>`);
  }
  await cp(join(import.meta.dirname, 'node_modules/@tldraw/assets'), join(dist, 'assets'), { recursive: true });
  const server = createServer(({ url = '/' }, response) => {
    const { pathname } = new URL(url, 'http://apps');
    readFile(join(dist, pathname)).then(
      (content) => response.writeHead(200, { 'Content-Type': TYPES[extname(pathname)] ?? 'application/octet-stream' }).end(content),
      () => response.writeHead(404).end(),
    );
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = /** @type {import('node:net').AddressInfo} */ (server.address());
  return { origin: `http://127.0.0.1:${port}`, close: () => server.close() };
}
