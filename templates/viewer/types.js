/**
 * What the API answers.
 * @typedef {{x: number, y: number}} Point
 * @typedef {{x: number, y: number, width: number, height: number}} Rect
 * @typedef {"checking" | "pass" | "warn" | "fail"} Verdict
 * @typedef {{id: string, [key: string]: unknown}} BoardElement
 * @typedef {{op: "add", element: BoardElement, before?: string} | {op: "update", id: string, set: Record<string, unknown>}
 *   | {op: "remove", id: string}} Op
 * @typedef {{id: string, key: string, html?: string}} Piece
 * @typedef {{version: number, title: string, backdrop: {class: string, style: string}, stage: Rect,
 *   stageStyle: string, planeStyle: string, pieces: Piece[]}} Drawing
 * @typedef {{id: string, check: string, severity: string, element: string, other?: string, box: Rect, spot: Rect,
 *   message: string, fix?: {ops?: Op[], css?: string, selector?: string, media?: string}, noFix?: string,
 *   viewports?: string[], colorSchemes?: string[], source?: {file: string, line?: number}, lines?: number[]}} Finding
 * @typedef {{version: number, verdict: Verdict, findings: Finding[], omitted?: number, patch?: Op[]}} Report
 * @typedef {{author: string, text: string, createdAt: string}} Words
 * @typedef {Words & {id: string, element?: string, finding?: string, shot?: string, version: number, box?: Rect,
 *   closeUpUrl?: string, link: string, fault?: {state: string, version?: number}, resolved: boolean, replies?: Words[]}} Note
 * @typedef {{id: string, version: number, verdict: Verdict, createdAt: string, width: number, height: number, view: Rect,
 *   budget?: {used: number, limit: number}}} Shot
 * @typedef {{version: number, verdict: Verdict, notes: string, shots: string}} State
 */

/**
 * The parts that every feature of the page works with.
 * @typedef {object} Viewer
 * @property {import("./api.js").Api} api
 * @property {import("./stage.js").Stage} stage
 * @property {import("./camera.js").Camera} camera
 * @property {import("./live.js").Live} live
 * @property {import("./choice.js").Choice} choice
 */
export {};
