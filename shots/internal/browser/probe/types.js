// The files of this folder are joined into one function body and share their top-level names.
// The answers' fields are explained in ../measurements.go.

/**
 * @typedef {[number, number, number, number]} Box x, y, width, height
 * @typedef {{rect?: Box, radius?: number[], points?: number[], matrix?: number[]}} Figure
 * @typedef {Figure & {outer?: boolean, page?: boolean, by?: string, ellipsisX?: boolean, ellipsisY?: boolean}} Clip
 * @typedef {{broken: boolean, thumbnail: number, detail: number}} PaintedImage
 * @typedef {Figure & {clips: number[], open?: boolean, fill?: number, stroke?: number, width?: number,
 *   uneven?: boolean, shading?: {raster: number, opacity: number}, picture?: PaintedImage}} Paint
 * @typedef {{matrix?: number[], clips: number[], size: number, weight: number, color: number, lines: number[],
 *   plain?: boolean, marker?: boolean, pictorial?: boolean, missing?: string, lostFont?: string, recolored?: boolean, pinned?: boolean,
 *   text?: string, glyphs?: number[], partial?: boolean}} Run
 * @typedef {{box: Box, matrix?: number[], layer: number, opacity: number, clips: Clip[], paints: Paint[], runs: Run[]}} Item
 * @typedef {{hull: number[], dots: number[], colored: boolean}} Shape
 */

/**
 * What a node inherits from its ancestors on the way down.
 * @typedef {{matrix?: number[], clips: number[], opacity: number, inside: boolean, recolored?: boolean, pinned?: boolean, anchor?: Box}} Context
 */

/**
 * A node with its style and children, read before anything is measured.
 * @typedef {{node: Element, style: CSSStyleDeclaration, turn: DOMMatrix | null, ordinal?: number, children: (Branch | Text)[]}} Branch
 */

/**
 * What lasts from one survey to the next.
 * With pseudos, ::before and ::after are looked for; with lostFonts, fonts that did not load.
 * @typedef {{colors: Colors, ink: Ink, rasters: Rasters, pseudos?: boolean, lostFonts?: LostFonts}} Tools
 */
