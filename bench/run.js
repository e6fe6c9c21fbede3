import assert from 'node:assert/strict';
import { availableParallelism } from 'node:os';
import { setTimeout as rest } from 'node:timers/promises';
import { startSidecar } from '../interop/boardshot.js';
import { board, PICTURE, words } from './boards.js';
import { agentOn, startPeers } from './parties.js';

const ROUNDS = Number(process.env.ROUNDS ?? 21), WARM_UP = 3;
// Long enough for what one party does in the background to end before the next is timed.
const PAUSE = 250;
const SIZE = { maxWidth: PICTURE.width, maxHeight: PICTURE.height };

const sidecar = await startSidecar(), peers = await startPeers();
/** @type {Map<string, number[]>} */
const times = new Map();
let boards = 0;

/** @template T @param {string} name @param {number} round @param {() => Promise<T>} work */
async function time(name, round, work) {
  const start = performance.now(), result = await work();
  if (round >= 0) times.set(name, [...times.get(name) ?? [], performance.now() - start]);
  await rest(PAUSE);
  return result;
}

/** Stores a board that nobody has seen. @param {number} count */
async function newBoard(count) {
  const id = `b${++boards}`;
  let { version } = await sidecar.admin('PUT', `/v1/boards/${id}`, JSON.stringify(board(count, boards)));
  return {
    async agent() {
      const { token } = await sidecar.admin('POST', '/v1/sessions', JSON.stringify({ board: id, shots: 10000 }));
      return agentOn(sidecar.url, token);
    },
    async renderURL() {
      const { url } = await sidecar.admin('POST', '/v1/views', JSON.stringify({ board: id }));
      return `${url.replace('/view/', '/render/')}&width=${PICTURE.width}&height=${PICTURE.height}`;
    },
    async edit() {
      const ops = [{ op: 'update', id: `e${version * 10 % count}`, set: { text: `${version} ${words(version, 4)}` } }];
      ({ version } = await sidecar.admin('PATCH', `/v1/boards/${id}`, JSON.stringify({ version, ops })));
    },
    /** Fails unless a result is about this version, with every fault found and fixed. @param {string} text */
    verify(text) {
      const [, errors = 0, warnings = 0] = new RegExp(`^${id}, version ${version}: fail, (\\d+) errors?(?:, (\\d+) warning)?`).exec(text) ?? [];
      assert.equal(Number(errors) + Number(warnings), count / 10, text);
      assert.doesNotMatch(text, /No fix/);
      assert.match(text, text.includes('\nShot ') ? new RegExp(`${PICTURE.width}x${PICTURE.height} px`) : /./);
    },
  };
}

/** @param {number} count @param {number} round */
async function firstLook(count, round) {
  const fresh = await newBoard(count), agent = await fresh.agent();
  fresh.verify(await time(`first ${count}`, round, () => agent.call('screenshot_board', SIZE)));
  await agent.close();
}

/** The peers' board has no session, so Boardshot does no work for it while they are timed. @param {number} count */
async function measure(count) {
  const ours = await newBoard(count), theirs = await newBoard(count);
  const agent = await ours.agent(), url = await theirs.renderURL();
  for (let round = -WARM_UP; round < ROUNDS; round++) {
    await theirs.edit();
    await time(`mcp ${count}`, round, () => peers.mcp(url));
    await theirs.edit();
    await time(`playwright ${count}`, round, () => peers.playwright(url));
    await time(`capture ${count}`, round, peers.capture);
    await ours.edit();
    ours.verify(await time(`straight ${count}`, round, () => agent.call('screenshot_board', SIZE)));
    await ours.edit();
    await rest(500);
    ours.verify(await time(`later ${count}`, round, () => agent.call('screenshot_board', SIZE)));
    await ours.edit();
    ours.verify(await time(`check ${count}`, round, () => agent.call('check_board', {})));
    await firstLook(count, round);
  }
  await agent.close();
}

/** @param {string} name */
function median(name) {
  const sorted = (times.get(name) ?? []).toSorted((a, b) => a - b);
  return sorted[Math.floor(sorted.length / 2)];
}

function report() {
  console.log(`Chromium ${peers.version}, ${availableParallelism()} cores, medians of ${ROUNDS}. A ratio is Playwright MCP's time over that time.\n`);
  console.log('| case | 50 elements | 500 elements |\n|---|---|---|');
  for (const [key, name] of Object.entries({
    mcp: 'Playwright MCP: navigate, screenshot', playwright: 'Playwright on a warm page: go to, screenshot', capture: 'a bare capture',
    straight: 'a look straight after a one-element edit', later: 'a look 500 ms after the edit', first: 'a first look at a new board',
    check: '`check_board` straight after an edit',
  })) {
    const cells = [50, 500].map((count) => `${median(`${key} ${count}`).toFixed(1)} ms, ${(median(`mcp ${count}`) / median(`${key} ${count}`)).toFixed(1)}×`);
    console.log(`| ${name} | ${cells.join(' | ')} |`);
  }
  console.log(`\nA first look at 5,000 elements: ${median('first 5000').toFixed(0)} ms, ${(median('first 5000') / median('first 500')).toFixed(1)}× that at 500.`);
}

try {
  await measure(50);
  await measure(500);
  for (let round = -1; round < Math.min(ROUNDS, 5); round++) await firstLook(5000, round);
  report();
} finally {
  await Promise.all([peers.stop(), sidecar.stop()]);
}
