import { keepDrawn } from "./choice.js";
import { button, byId, h, keptList, messageOf, present } from "./dom.js";
import { meet, union } from "./geometry.js";
import { icon } from "./icons.js";
import { countLines } from "./lines.js";
import { previewFix } from "./preview.js";
import { cropOf, openShot } from "./shots.js";
/** @import {Finding, Op, Shot, Viewer} from "./types.js" */
/** @typedef {{finding: Finding, number: number, chosen: boolean, stale: boolean, differs: boolean, shot?: Shot}} Card */

/**
 * Lists the findings, and flies to the one that is chosen.
 * @param {Viewer} viewer
 * @param {(ops: Op[], version: number) => Promise<void>} [applyFix] absent with a read link
 */
export function showFindings(viewer, applyFix) {
  const { live, stage, camera, choice } = viewer;
  const section = byId("v-findings"), count = h("span", { class: "v-count" }), list = h("ul", { class: "v-cards" }), summary = h("div");
  const apply = (/** @type {Op[]} */ ops) => {
    byId("v-findings-title").focus({ preventScroll: true }); // the button is about to go
    return applyFix?.(ops, live.report?.version ?? 0);
  };
  const fixAll = button({ class: "v-button" }, () => apply(live.report?.patch ?? []), icon("spark"), "Fix all");
  section.firstElementChild?.append(...present([count, applyFix && fixAll]));
  section.append(list, summary);
  const preview = keepPreview(viewer);

  const draw = keptList(list, (/** @type {Card} */ { finding, number, chosen, stale, differs, shot }) => {
    const { id, fix, source } = finding, ops = fix?.ops;
    const where = [...finding.viewports ?? [], ...finding.colorSchemes ?? [], ...(source ? [[source.file, source.line].filter(Boolean).join(":")] : [])];
    return h("li", { class: "v-card", "data-kind": finding.severity, "data-chosen": chosen, "data-finding": id },
      button({ class: "v-choose", "aria-current": String(chosen), "data-focus": id }, () => choice.set({ finding: id }),
        h("span", { class: "v-badge" }, String(number)),
        h("span", { class: "v-byline" }, h("strong", {}, finding.check), " ", h("code", {}, [finding.element, finding.other].filter(Boolean).join(" + ")),
          " ", h("span", { class: "v-severity" }, finding.severity)),
        h("span", { class: "v-words", dir: "auto" }, finding.message)),
      differs && h("p", { class: "v-notice" }, "Your fonts break these lines differently from the agent’s. ",
        shot ? "This is the agent’s picture." : "No shot shows this version yet."),
      differs && shot && button({ class: "v-picture", "aria-label": "Open the agent’s picture" }, () => openShot(viewer, shot), cropOf(viewer, shot, finding.box)),
      chosen && where.length > 0 && h("p", { class: "v-quiet" }, where.join(" · ")),
      chosen && ops && preview,
      chosen && fix?.css && h("code", { class: "v-css" }, ruleOf(fix)),
      chosen && finding.noFix && h("p", { class: "v-quiet" }, `No fix: ${finding.noFix}`),
      applyFix && ops && h("div", { class: "v-actions" },
        button({ class: chosen ? "v-button v-primary" : "v-button", disabled: stale }, () => apply(ops), icon("check"), "Apply fix")));
  });

  /** @type {WeakMap<Finding, boolean>} */
  const compared = new WeakMap();
  const breaksDiffer = (/** @type {Finding} */ finding) => {
    const node = stage.element(finding.element);
    if (!finding.lines || !node || !live.current || document.fonts.status !== "loaded") return false;
    if (!compared.has(finding)) compared.set(finding, String(countLines(node)) !== String(finding.lines));
    return compared.get(finding) === true;
  };

  const update = () => {
    const findings = live.report?.findings ?? [], stale = live.verdict === "checking";
    draw(findings.map((finding, i) => {
      const differs = breaksDiffer(finding);
      const shot = differs ? live.shots?.findLast(({ version, view }) => version === stage.version && meet(view, finding.box)) : undefined;
      return { finding, number: i + 1, chosen: finding.id === choice.now.finding, stale, differs, shot };
    }));
    count.textContent = findings.length ? String(findings.length + (live.report?.omitted ?? 0)) : "";
    fixAll.hidden = !live.report?.patch?.length;
    fixAll.disabled = stale;
    summary.replaceChildren(...present([summaryOf(live)]));
  };
  keepDrawn(viewer, update);
  document.fonts.addEventListener("loadingdone", update);

  choice.addEventListener("change", () => {
    const finding = live.report?.findings.find(({ id }) => id === choice.now.finding), node = stage.element(finding?.element);
    if (!finding) return;
    camera.flyTo(union([finding.box, ...(node && node.textContent.length < 2000 ? [camera.reachOf(node)] : [])]));
    list.querySelector("[data-chosen]")?.scrollIntoView({ block: "nearest" });
  });
}

/** @param {NonNullable<Finding["fix"]>} fix */
function ruleOf({ selector, css, media }) {
  const rule = `${selector} { ${css} }`;
  return media ? `@media ${media} { ${rule} }` : rule;
}

/** @param {Viewer["live"]} live */
function summaryOf({ report, verdict, trouble }) {
  if (trouble && verdict === "checking") return h("p", { class: "v-notice" }, `No answer yet, trying again. ${trouble}`);
  if (report?.omitted) return h("p", { class: "v-empty" }, `${report.omitted} more are not listed.`);
  if (report?.findings.length) return null;
  if (verdict === "checking") return h("p", { class: "v-empty" }, icon("eye"), "Looking at this version…");
  return verdict === "pass" && h("p", { class: "v-empty v-clear" }, icon("check"), "Nothing is cut off, hidden or hard to read.");
}

/**
 * Returns a figure that always previews the chosen finding's fix.
 * @param {Viewer} viewer
 */
function keepPreview(viewer) {
  const { live, stage, choice } = viewer;
  const body = h("div"), caption = h("figcaption"), outlines = byId("v-ghosts").appendChild(h("div"));
  let showing = "", previewed = choice.now;
  keepDrawn(viewer, async () => {
    const finding = live.current ? live.report?.findings.find(({ id }) => id === choice.now.finding) : undefined;
    const wanted = `${stage.version} ${finding?.id}`;
    if (wanted === showing) return;
    const newlyChosen = choice.now !== previewed;
    showing = wanted;
    previewed = choice.now;
    outlines.replaceChildren();
    body.replaceChildren(h("div", { class: "v-miniature" }));
    if (!finding?.fix?.ops) return;
    caption.textContent = `Preview of the fix: ${inWords(finding.fix.ops, finding.element)}`;
    try {
      const preview = await previewFix(viewer, finding.fix.ops, finding.box);
      if (showing !== wanted) return;
      body.replaceChildren(preview.miniature);
      outlines.replaceChildren(preview.outlines);
      // The card has grown, perhaps out of sight. A new version's preview must not take the list from the person.
      if (newlyChosen) body.closest("li")?.scrollIntoView({ block: "nearest" });
    } catch (error) {
      if (showing === wanted) body.replaceChildren(h("p", { class: "v-notice" }, messageOf(error)));
    }
  });
  return h("figure", {}, body, caption);
}

/**
 * @param {Op[]} ops
 * @param {string} subject the element that needs no naming
 */
function inWords(ops, subject) {
  const phrases = ops.slice(0, 3).map((op) => {
    if (op.op !== "update") return `${op.op} ${op.op === "add" ? op.element.id : op.id}`;
    const values = Object.entries(op.set).map(([key, value]) => `${key} ${value ?? "unset"}`).join(", ");
    return op.id === subject && ops.length === 1 ? values : `${op.id} ${values}`;
  });
  return [...phrases, ...(ops.length > 3 ? [`${ops.length - 3} more`] : [])].join("; ");
}
