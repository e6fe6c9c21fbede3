import { messageOf } from "./dom.js";
import { backOff, follow } from "./stream.js";
/** @import {Note, Report, Shot, State, Verdict} from "./types.js" */

/** Keeps the page equal to the sidecar. Sends "stage" after a new version is drawn, and "change" after anything. */
export class Live extends EventTarget {
  /** @type {Report | null} the latest, which may be of an earlier version */
  report = null;
  /** @type {Note[] | null} */
  notes = null;
  /** @type {Shot[] | null} */
  shots = null;
  title = "";
  offline = false;
  /** Why the last check gave no answer. */
  trouble = "";
  #api;
  #stage;
  #edits = 0;
  #ended = false;
  /** @type {State | null} */
  #state = null;
  #doubted = "";

  /**
   * @param {import("./api.js").Api} api
   * @param {import("./stage.js").Stage} stage
   */
  constructor(api, stage) {
    super();
    this.#api = api;
    this.#stage = stage;
  }

  /** Whether the report is about what is on stage. */
  get current() {
    return this.report?.version === this.#stage.version;
  }

  /** @returns {Verdict} */
  get verdict() {
    const state = this.#state;
    if (!this.report || !this.current || this.offline || this.#edits > 0 || (state && state.version > this.#stage.version)) return "checking";
    // A version's verdict can get worse, and the stream may know so first.
    const order = ["checking", "pass", "warn", "fail"];
    const worse = state?.version === this.report.version && order.indexOf(state.verdict) > order.indexOf(this.report.verdict);
    return worse ? state.verdict : this.report.verdict;
  }

  /** @returns {Promise<string>} why the link ended */
  async run() {
    this.#check();
    this.loadNotes();
    this.#loadShots();
    const reason = await follow(this.#api, (state) => this.#hear(state));
    this.#ended = true;
    return reason;
  }

  /**
   * Holds the verdict at "checking" while an edit is on its way to the stage.
   * @template T
   * @param {() => Promise<T>} edit
   */
  async during(edit) {
    this.#edits++;
    this.#changed();
    try {
      const result = await edit();
      await this.#loadStage();
      return result;
    } finally {
      this.#edits--;
      this.#changed();
    }
  }

  /** @param {State | null} state */
  #hear(state) {
    const before = this.#state;
    this.offline = !state;
    if (state) {
      this.#state = state;
      if (state.version !== this.#stage.version) this.#loadStage();
      if (state.notes !== before?.notes) this.loadNotes();
      if (state.shots !== before?.shots) this.#loadShots();
      const news = `${state.version} ${state.verdict}`;
      if (this.verdict !== "checking" && this.verdict !== this.report?.verdict && this.#doubted !== news) {
        this.#doubted = news;
        this.#check();
      }
    }
    this.#changed();
  }

  #changed() {
    if (!this.#ended) this.dispatchEvent(new Event("change"));
  }

  /**
   * Returns a function that runs load until it succeeds. Calls that come meanwhile share one more run.
   * @param {() => Promise<void>} load
   * @returns {() => Promise<void>}
   */
  #refresher(load) {
    /** @type {Promise<void> | null} */
    let running = null;
    let wanted = false;
    const run = async () => {
      for (let failures = 0; wanted && !this.#ended; this.#changed()) {
        wanted = false;
        await load().catch(() => {
          wanted = true;
          return backOff(failures++);
        });
      }
      running = null;
    };
    return () => {
      wanted = true;
      return (running ??= run());
    };
  }

  #loadStage = this.#refresher(async () => {
    let drawing = await this.#api.call("GET", `/stage?since=${this.#stage.version}`).catch(() => this.#api.call("GET", "/stage"));
    if (this.#ended || drawing.version === this.#stage.version) return;
    if (!this.#stage.show(drawing)) this.#stage.show((drawing = await this.#api.call("GET", "/stage")));
    this.title = drawing.title || String(document.body.dataset.board);
    this.dispatchEvent(new Event("stage"));
    this.#check();
  });

  #check = this.#refresher(async () => {
    try {
      this.report = await this.#api.call("POST", "/checks", {});
      this.trouble = "";
    } catch (error) {
      this.trouble = messageOf(error);
      throw error;
    }
  });

  loadNotes = this.#refresher(async () => {
    this.notes = (await this.#api.call("GET", "/notes")).notes;
  });

  #loadShots = this.#refresher(async () => {
    this.shots = (await this.#api.call("GET", "/shots")).shots;
  });
}
