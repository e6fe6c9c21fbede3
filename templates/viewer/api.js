/** A refusal by the sidecar or, with status 0, no answer. */
export class ApiError extends Error {
  /**
   * @param {number} status
   * @param {string} message
   * @param {string} [code]
   */
  constructor(status, message, code) {
    super(message);
    this.status = status;
    this.code = code;
  }
}

/** One board's routes. Addresses are relative to the page, so a path prefix needs no setting. */
export class Api {
  #base;
  #token;

  /**
   * @param {string} board
   * @param {string} token
   */
  constructor(board, token) {
    this.#base = `../v1/boards/${encodeURIComponent(board)}`;
    this.#token = token;
  }

  /**
   * @param {string} path
   * @param {RequestInit} options
   */
  async open(path, options) {
    const headers = { Authorization: `Bearer ${this.#token}`, "Content-Type": "application/json" };
    const response = await fetch(this.#base + path, { ...options, headers, cache: "no-store" }).catch(() => {
      throw new ApiError(0, "The server cannot be reached. Try again in a moment.");
    });
    if (response.ok) return response;
    const refusal = await response.json().catch(() => null);
    throw new ApiError(response.status, refusal?.error?.message ?? `The server answered ${response.status}. Try again in a moment.`, refusal?.error?.code);
  }

  /**
   * @param {string} method
   * @param {string} path
   * @param {object} [body]
   */
  async call(method, path, body) {
    return (await this.open(path, { method, body: JSON.stringify(body), signal: AbortSignal.timeout(120_000) })).json();
  }

  /**
   * @param {"shots" | "notes"} kind
   * @param {string} id
   */
  picture(kind, id) {
    return `${this.#base}/${kind}/${encodeURIComponent(id)}/image?token=${encodeURIComponent(this.#token)}`;
  }
}
