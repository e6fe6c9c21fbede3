import { ApiError } from "./api.js";
/** @import {BoardElement, Op, Viewer} from "./types.js" */
/** @typedef {Map<string, BoardElement>} Elements in file order */
/** @typedef {{ops: Op[], base: Elements}} Change base holds the elements as the person knew them */

/** Someone else changed the very thing that an edit changes. */
export class Conflict extends Error {}

const maxTries = 8;

/** Sends edits through the versioned API, one at a time, and keeps their inverses. Sends "change". */
export class Edits extends EventTarget {
  /** @type {Change[]} */
  undoable = [];
  /** @type {Change[]} */
  redoable = [];
  #viewer;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  /** @type {{version: number, elements: Elements} | undefined} */
  #document;

  /** @param {Viewer} viewer */
  constructor(viewer) {
    super();
    this.#viewer = viewer;
  }

  /** Returns the document, no older than the stage. */
  async read(afresh = false) {
    if (afresh || !this.#document || this.#document.version < this.#viewer.stage.version) {
      /** @type {{version: number, elements?: BoardElement[]}} */
      const { version, elements } = await this.#viewer.api.call("GET", "");
      this.#document = { version, elements: new Map((elements ?? []).map((element) => [String(element.id), element])) };
    }
    return this.#document;
  }

  /** Returns the elements as they are once the person's own edits are in. */
  async known() {
    await this.#queue;
    return (await this.read()).elements;
  }

  /**
   * Applies ops on top of whatever else has changed, unless that touched the same keys.
   * @param {(elements: Elements) => Op[]} plan
   * @param {{base?: Elements | Promise<Elements>, version?: number}} against with a version, the ops hold for that one alone
   */
  apply(plan, { base, version } = {}) {
    return this.#inTurn(async () => {
      const known = (await base) ?? (await this.read()).elements;
      this.undoable.push(await this.#send({ ops: plan(known), base: known }, version));
      this.redoable = [];
    });
  }

  undo() {
    return this.#inTurn(() => this.#revert(this.undoable, this.redoable));
  }

  redo() {
    return this.#inTurn(() => this.#revert(this.redoable, this.undoable));
  }

  /**
   * @param {Change[]} from
   * @param {Change[]} to
   */
  async #revert(from, to) {
    const change = from.pop();
    if (!change) return;
    try {
      to.push(await this.#send(change));
    } catch (error) {
      if (!(error instanceof Conflict)) from.push(change);
      throw error;
    }
  }

  /** @param {() => Promise<void>} edit */
  #inTurn(edit) {
    const turn = this.#queue;
    const done = this.#viewer.live.during(() => turn.then(edit)).finally(() => this.dispatchEvent(new Event("change")));
    this.#queue = done.catch(() => {});
    return done;
  }

  /**
   * @param {Change} change
   * @param {number} [only]
   * @returns {Promise<Change>} its inverse
   */
  async #send({ ops, base }, only) {
    for (let tries = 1; ; tries++) {
      const { version, elements } = await this.read(tries > 1);
      if (only !== undefined && version !== only) throw new Conflict("The board has changed since that fix was tried, so it was not applied.");
      if (ops.some((op) => clashes(op, base, elements))) throw new Conflict("Someone else has changed that meanwhile, so their change was kept.");
      try {
        await this.#viewer.api.call("PATCH", "", { version, ops });
        this.#document = undefined;
        return invert(ops, elements);
      } catch (error) {
        if (!(error instanceof ApiError && error.status === 409) || tries === maxTries) throw error;
      }
    }
  }
}

/** @type {(a: unknown, b: unknown) => boolean} */
const same = (a, b) => JSON.stringify(a ?? null) === JSON.stringify(b ?? null);

/** @type {(op: Op, base: Elements, now: Elements) => boolean} */
function clashes(op, base, now) {
  if (op.op === "add") return now.has(op.element.id);
  const known = base.get(op.id), found = now.get(op.id);
  if (!known || !found) return known !== found;
  const differs = (/** @type {string} */ key) => !same(known[key], found[key]);
  if (op.op === "remove") return Object.keys({ ...known, ...found }).some(differs);
  return Object.keys(op.set).some((key) => differs(key) && !same(op.set[key], found[key]));
}

/** @type {(ops: Op[], before: Elements) => Change} */
function invert(ops, before) {
  const order = [...before.keys()];
  /** @type {Change} */
  const inverse = { ops: [], base: new Map() };
  for (const op of ops) {
    if (op.op === "add") {
      inverse.base.set(op.element.id, op.element);
      inverse.ops.push({ op: "remove", id: op.element.id });
      continue;
    }
    const element = inverse.base.get(op.id) ?? before.get(op.id);
    if (!element) continue;
    if (op.op === "update") {
      inverse.base.set(op.id, { ...element, ...op.set });
      inverse.ops.push({ op: "update", id: op.id, set: Object.fromEntries(Object.keys(op.set).map((key) => [key, element[key] ?? null])) });
    } else {
      const at = order.indexOf(op.id);
      order.splice(at, 1);
      inverse.ops.push({ op: "add", element, before: order[at] });
    }
  }
  inverse.ops.reverse();
  return inverse;
}
