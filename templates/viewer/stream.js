import { ApiError } from "./api.js";

// Several missed heartbeats: a connection can die with no sign of it.
const silenceLimit = 60_000;

/** @param {number} failures */
export const backOff = (failures) => new Promise((resume) => setTimeout(resume, Math.min(250 * 2 ** failures, 4000)));

/**
 * Reads the board's events, through dropped connections, until the link ends. EventSource cannot tell a refusal from an outage.
 * @param {import("./api.js").Api} api
 * @param {(state: import("./types.js").State | null) => void} onState gets null when the connection drops
 * @returns {Promise<string>} why it ended
 */
export async function follow(api, onState) {
  for (let failures = 0; ; failures++) {
    try {
      for await (const { name, data } of events(api)) {
        failures = 0;
        if (name === "ended") return JSON.parse(data).reason;
        if (name === "state") onState(JSON.parse(data));
      }
    } catch (error) {
      if (error instanceof ApiError && [401, 403].includes(error.status)) return "refused";
      if (error instanceof ApiError && error.code === "not_found") return "deleted";
    }
    onState(null);
    await backOff(failures);
  }
}

/** @param {import("./api.js").Api} api */
async function* events(api) {
  const connection = new AbortController();
  const watch = () => setTimeout(() => connection.abort(), silenceLimit);
  let timer = watch();
  try {
    const { body } = await api.open("/events", { signal: connection.signal });
    const reader = body?.pipeThrough(new TextDecoderStream()).getReader();
    for (let rest = ""; reader;) {
      const { value, done } = await reader.read();
      if (done) return;
      clearTimeout(timer);
      timer = watch();
      const blocks = (rest + value).split("\n\n");
      rest = blocks.pop() ?? "";
      for (const block of blocks) yield { name: /^event: ?(.*)/m.exec(block)?.[1], data: /^data: ?(.*)/m.exec(block)?.[1] ?? "" };
    }
  } finally {
    clearTimeout(timer);
    connection.abort();
  }
}
