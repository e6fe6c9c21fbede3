import { execFileSync } from 'node:child_process';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { chromium } from 'playwright-core';
import { PICTURE } from './boards.js';

const CHROMIUM = process.env.BOARDSHOT_CHROMIUM ?? execFileSync('which', ['chromium-headless-shell'], { encoding: 'utf8' }).trim();

/** @param {import('@modelcontextprotocol/client').Transport} transport */
async function connect(transport) {
  const client = new Client({ name: 'boardshot-bench', version: '1' });
  await client.connect(transport);
  return {
    /** Returns a result's text, and fails if it lacks a picture that it should have. @param {string} name @param {Record<string, unknown>} args */
    async call(name, args) {
      const { content, isError } = await client.callTool({ name, arguments: args });
      const text = content.map((block) => (block.type === 'text' ? block.text : '')).join('');
      if (isError || name.includes('screenshot') !== content.some(({ type }) => type === 'image')) throw new Error(`${name}: ${text}`);
      return text;
    },
    close: () => client.close(),
  };
}

/** @param {string} url @param {string} token */
export function agentOn(url, token) {
  return connect(new StreamableHTTPClientTransport(new URL('/mcp', url), { requestInit: { headers: { Authorization: `Bearer ${token}` } } }));
}

/** Starts the peers, each of which takes a JPEG of a URL. */
export async function startPeers() {
  const folder = await mkdtemp(join(tmpdir(), 'boardshot-bench-'));
  const mcp = await connect(new StdioClientTransport({
    command: join(import.meta.dirname, 'node_modules/.bin/playwright-mcp'), cwd: folder,
    args: ['--headless', '--isolated', '--browser', 'chromium', '--executable-path', CHROMIUM, '--viewport-size', `${PICTURE.width}x${PICTURE.height}`,
      ...(process.getuid?.() === 0 ? ['--no-sandbox'] : [])],
  }));
  const browser = await chromium.launch({ executablePath: CHROMIUM });
  const page = await browser.newPage({ viewport: PICTURE });
  const protocol = await page.context().newCDPSession(page);
  return {
    version: browser.version(),
    /** @param {string} url */
    async mcp(url) {
      await mcp.call('browser_navigate', { url });
      await mcp.call('browser_take_screenshot', { type: 'jpeg' });
    },
    /** @param {string} url */
    async playwright(url) {
      await page.goto(url);
      await page.screenshot({ type: 'jpeg', quality: 85 });
    },
    /** Captures what plain Playwright has loaded. */
    capture: () => protocol.send('Page.captureScreenshot', { format: 'jpeg', quality: 85 }),
    async stop() {
      await Promise.all([mcp.close(), browser.close()]);
      await rm(folder, { recursive: true });
    },
  };
}
