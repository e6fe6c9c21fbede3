import { execFile, spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/**
 * @typedef {{x: number, y: number, width: number, height: number}} Box
 * @typedef {{findings: {id: string, box: Box, fix?: {css: string, proven: boolean}}[], logs?: object[]}} Report
 */

export const BINARY = process.env.BOARDSHOT ?? join(import.meta.dirname, '../bin/boardshot');

/** Runs `boardshot check`, and returns a report for each page. @param {string[]} args @returns {Promise<Report[]>} */
export function check(args) {
  return new Promise((resolve, reject) => {
    execFile(BINARY, ['check', '--json', '--timeout', '2m', ...args], (error, stdout) => {
      if (error && error.code !== 1) reject(new Error(`${error.message}\n${stdout}`)); // 1 is a verdict
      else resolve(stdout.trim().split('\n').map((line) => JSON.parse(line)));
    });
  });
}

/** Starts a sidecar with an empty store, on a free port. */
export async function startSidecar() {
  const [data, adminToken] = [await mkdtemp(join(tmpdir(), 'boardshot-interop-')), randomUUID()];
  const child = spawn(BINARY, ['serve', '--listen', '127.0.0.1:0', '--data', data], { env: { ...process.env, BOARDSHOT_ADMIN_TOKEN: adminToken } });
  const ended = once(child, 'exit');
  /** @type {string} */
  const url = await new Promise((resolve, reject) => {
    let log = '';
    child.stderr.on('data', (chunk) => {
      const [, address] = /msg=listening url=(\S+) /.exec((log += chunk)) ?? [];
      if (address) resolve(address);
    });
    ended.then(() => reject(new Error(`the sidecar ended: ${log}`)), reject);
  });
  return {
    url,
    /** @param {string} method @param {string} path @param {string} body @returns {Promise<any>} */
    async admin(method, path, body) {
      const response = await fetch(url + path, { method, body, headers: { 'Authorization': `Bearer ${adminToken}`, 'Content-Type': 'application/json' } });
      if (!response.ok) throw new Error(await response.text());
      return response.json();
    },
    async stop() {
      child.kill();
      await ended;
      await rm(data, { recursive: true });
    },
  };
}
