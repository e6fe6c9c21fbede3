import { keepDrawn } from "./choice.js";
import { composer } from "./composer.js";
import { openDialog } from "./dialog.js";
import { arrange, button, byId, h, keptList, time, toast } from "./dom.js";
import { icon, tool } from "./icons.js";
/** @import {Note, Viewer, Words} from "./types.js" */

/** @type {Record<string, string>} */
const authors = { agent: "Agent", person: "Person", app: "App" };

/**
 * Lists the notes, newest first, and lets the person write, answer and resolve them.
 * @param {Viewer} viewer
 */
export function showNotes(viewer) {
  const { api, live, stage, camera, choice } = viewer;
  const section = byId("v-notes"), count = h("span", { class: "v-count" }), list = h("ul", { class: "v-cards" });
  const empty = h("p", { class: "v-empty" }, icon("bubble"), "No notes yet. What the agent notes appears here and as a pin.");
  const subject = () => {
    const finding = live.report?.findings.find(({ id }) => id === choice.now.finding)?.id;
    return finding ? { finding } : { element: stage.element(choice.now.element) && choice.now.element };
  };
  const { form, field } = composer("Write a note", "Add note", async (text) => {
    await api.call("POST", "/notes", { text, ...subject() });
    live.loadNotes();
  });
  section.firstElementChild?.append(count);
  section.append(list, empty, form);

  /** @type {Map<string, ReturnType<typeof noteCard>>} */
  const cards = new Map();
  let loaded = false;
  const followLink = () => {
    const id = new URLSearchParams(location.hash.slice(1)).get("note");
    if (id && cards.has(id)) choice.set({ note: id });
    else if (id) toast("The linked note is not on this board.");
  };
  keepDrawn(viewer, () => {
    const about = Object.values(subject())[0];
    field.placeholder = about ? `Write a note on ${about}…` : "Write a note…";
    empty.hidden = live.notes?.length !== 0;
    if (!live.notes) return;
    const fresh = live.notes.findLast(({ id }) => !cards.has(id));
    arrange(list, live.notes.toReversed().map((note) => {
      const card = cards.get(note.id) ?? noteCard(viewer, note);
      cards.set(note.id, card);
      card.update(note);
      return card.node;
    }));
    count.textContent = live.notes.length ? String(live.notes.length) : "";
    if (!loaded) {
      loaded = true;
      followLink();
    } else if (fresh) {
      byId("v-spoken").textContent = `New note: ${fresh.text}`;
      if (!document.activeElement?.matches("textarea")) cards.get(fresh.id)?.node.scrollIntoView({ block: "nearest" });
    }
  });
  addEventListener("hashchange", followLink);

  choice.addEventListener("change", () => {
    const note = live.notes?.find(({ id }) => id === choice.now.note);
    if (!note) return;
    const node = stage.element(note.element), box = node ? camera.reachOf(node) : note.box;
    if (box) camera.flyTo(box);
    cards.get(note.id)?.node.scrollIntoView({ block: "nearest" });
  });
}

/**
 * A card lasts as long as its note, so a reply being typed survives whatever else changes.
 * @param {Viewer} viewer
 * @param {Note} first
 */
function noteCard({ api, live, choice }, first) {
  const { id } = first, path = `/notes/${encodeURIComponent(id)}`;
  const change = async (/** @type {string} */ method, /** @type {string} */ route, /** @type {object} */ body) => {
    await api.call(method, route, body);
    live.loadNotes();
  };
  const reply = composer("Write a reply", "Send", (text) => change("POST", `${path}/replies`, { text }));
  reply.form.hidden = true;
  let resolved = first.resolved;
  const resolve = button({ class: "v-button" }, () => change("PATCH", path, { resolved: !resolved }));
  const answer = button({ class: "v-button" }, () => {
    reply.form.hidden = false;
    reply.field.focus();
  }, "Reply");
  const choose = button({ class: "v-choose" }, () => choice.set({ note: id }), ...wordsOf(first, first.finding ?? first.element));
  const status = h("p", { class: "v-fault" }), replies = h("div", { class: "v-replies" }), picture = h("div");
  const drawReplies = keptList(replies, (/** @type {[number, Words]} */ [, words]) => h("div", { class: "v-choose" }, ...wordsOf(words)));
  const node = h("li", { class: "v-card", "data-kind": "note", "data-note": id }, choose, picture, status, replies,
    h("div", { class: "v-actions" }, answer, resolve, tool("link", "Copy link to note", () => copyLink(first))), reply.form);

  const update = (/** @type {Note} */ note) => {
    ({ resolved } = note);
    node.toggleAttribute("data-chosen", id === choice.now.note);
    choose.setAttribute("aria-current", String(id === choice.now.note));
    resolve.textContent = resolved ? "Reopen" : "Resolve";
    status.textContent = [resolved && "Resolved", faultWords(note)].filter(Boolean).join(" · ");
    status.dataset.state = resolved ? "gone" : note.fault?.state;
    if (note.closeUpUrl && !picture.firstChild) picture.append(closeUp(api.picture("notes", id), note));
    picture.hidden = !picture.firstChild || (resolved && id !== choice.now.note);
    drawReplies([...(note.replies ?? []).entries()]);
  };
  return { node, update };
}

/**
 * @param {Words} words
 * @param {string} [about]
 */
function wordsOf({ author, text, createdAt }, about) {
  return [
    h("span", { class: "v-avatar", "data-author": author }, icon(author === "person" ? "person" : "spark")),
    h("span", { class: "v-byline" }, h("strong", {}, authors[author] ?? author), " ", about && h("code", {}, about), " ", time(createdAt)),
    h("span", { class: "v-words", dir: "auto" }, text),
  ];
}

/** @param {Note} note */
function faultWords({ fault }) {
  if (fault?.state === "gone") return fault.version ? `Fault gone in version ${fault.version}` : "Fault gone";
  return fault && (fault.state === "stands" ? "The fault still stands" : "Looking for the fault…");
}

/**
 * @param {string} src
 * @param {Note} note
 */
function closeUp(src, { author, version }) {
  const caption = `As ${author === "agent" ? "the agent saw it" : "it looked"} in version ${version}`;
  const image = h("img", { src, alt: "Close-up", loading: "lazy" });
  const figure = h("figure", {},
    button({ class: "v-picture" }, () => openDialog(caption, h("img", { src, alt: "Close-up", class: "v-large" })), image), h("figcaption", {}, caption));
  // With no browser at hand the sidecar makes the close-up later.
  image.addEventListener("error", () => {
    figure.hidden = true;
    image.loading = "eager";
    setTimeout(() => figure.isConnected && (image.src = src), 10_000);
  });
  image.addEventListener("load", () => (figure.hidden = false));
  return figure;
}

/** @param {Note} note */
async function copyLink({ link }) {
  const { href } = new URL(link, location.href);
  const warning = "Whoever has this link has the same access as you.";
  try {
    await navigator.clipboard.writeText(href);
    toast(`Copied. ${warning}`);
  } catch {
    // Plain HTTP and most iframes have no clipboard.
    const field = h("input", { value: href, readonly: true, "aria-label": "Link", autofocus: true });
    openDialog("Link to this note", field, h("p", { class: "v-quiet" }, warning));
    field.select();
  }
}
