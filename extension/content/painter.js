/* global LinkList, LinkSheets, shownParent */
/* exported Painter, removeLeftovers */

/** A later one is painted over an earlier one. */
const HIGHLIGHTS = ["linkwise", "linkwise-active", "linkwise-focus"];

/** Draws links as CSS highlights, which change none of the page's nodes, and finds them again. */
class Painter {
  sheets = new LinkSheets();
  list;
  /** @type {PageLink[]} The links that are marked on the page, in reading order. */
  links = [];

  /** @type {Set<PageLink>} Marked or not. */
  #mentions = new Set();
  /** @type {Map<EventTarget, PageLink[]>} The same, by the elements that hold their words. */
  #byHolder = new Map();
  /** @type {PageLink | null} */
  #pointedAt = null;
  /** @type {Animation | undefined} */
  #cursor;

  /** @param {AbortSignal} signal Leaves the page as it was. */
  constructor(signal) {
    this.list = new LinkList(() => this.#paintStates(), signal);
    signal.addEventListener("abort", () => this.show([], []));
    // Even a highlight with no style would put each of its lines into a PDF several times.
    window.addEventListener("beforeprint", unpaint, { signal });
    window.addEventListener("afterprint", () => this.#mark(this.links), { signal });
  }

  /**
   * @param {PageLink[]} links To mark, in reading order.
   * @param {PageLink[]} mentions All that open a popup when pointed at, marked or not.
   */
  show(links, mentions) {
    this.#mentions = new Set(mentions);
    this.#byHolder.clear();
    for (const mention of mentions) {
      for (const holder of holdersOf(mention)) {
        if (!this.#byHolder.get(holder)?.push(mention)) this.#byHolder.set(holder, [mention]);
      }
    }
    this.#mark(links.filter((link) => link.isIntact));
  }

  /** Unmark the links whose words the page has changed or removed, and say if there were any. */
  dropBroken() {
    const intact = this.links.filter((link) => link.isIntact);
    if (intact.length === this.links.length) return false;
    this.#mark(intact);
    return true;
  }

  /** @param {PageLink} mention */
  shows(mention) {
    return this.#mentions.has(mention) && mention.isIntact;
  }

  /**
   * The link under an event. An unmarked mention answers only to being pointed at: a click on it is
   * the page's.
   * @param {Event} event
   */
  linkAt(event) {
    const [target] = event.composedPath();
    const listed = this.list.linkOf(target);
    if (listed || !(event instanceof MouseEvent)) return listed ?? null;
    const { clientX: x, clientY: y } = event;
    const isHit = (/** @type {DOMRect} */ { left, right, top, bottom }) =>
      left <= x && x <= right && top <= y && y <= bottom;
    const mention = this.#byHolder.get(target)?.find((mention) => mention.rects().some(isHit));
    return mention && (mention.element || event.type === "pointermove") ? mention : null;
  }

  /** @param {PopupTarget | null} target What the pointer is on. */
  pointAt(target) {
    this.#pointedAt = this.links.find((link) => link === target) ?? null;
    this.#paintStates();
  }

  /** @param {PageLink[]} links */
  #mark(links) {
    this.links = links;
    for (const { piece } of links.flatMap(({ segments }) => segments)) {
      this.sheets.addFor(piece.node);
    }
    if (!links.length) this.sheets.removeAll();
    paint("linkwise", links);
    this.list.show(links);
    this.pointAt(this.#pointedAt);
  }

  #paintStates() {
    const isActive = (/** @type {PageLink} */ link) =>
      link === this.#pointedAt || link.element?.ariaExpanded === "true";
    const hasFocus = (/** @type {PageLink} */ link) => link.element?.matches(":focus-visible");
    paint("linkwise-active", this.links.filter(isActive));
    paint("linkwise-focus", this.links.filter(hasFocus));
    // An animation sets the cursor without touching the element's attributes.
    const [holder] = this.#pointedAt ? holdersOf(this.#pointedAt) : [];
    this.#cursor?.cancel();
    this.#cursor = holder?.animate({ cursor: ["pointer", "pointer"] }, { fill: "forwards" });
  }
}

/**
 * @param {string} name
 * @param {PageLink[]} links
 */
function paint(name, links) {
  if (!links.length) return void CSS.highlights.delete(name);
  const highlight = new Highlight();
  highlight.priority = HIGHLIGHTS.indexOf(name);
  for (const { piece, start, end } of links.flatMap(({ segments }) => segments)) {
    // A live range would collapse when the page moves its node or adds to its text.
    const ends = { startContainer: piece.node, endContainer: piece.node };
    highlight.add(new StaticRange({ ...ends, startOffset: start, endOffset: end }));
  }
  CSS.highlights.set(name, highlight);
}

/** Firefox stops the scripts of an extension that it reloads, and leaves what they added. */
function removeLeftovers() {
  const hosts = document.querySelectorAll("linkwise-links, linkwise-popup");
  if (!hosts.length) return;
  for (const host of hosts) host.remove();
  unpaint();
  const sheets = document.adoptedStyleSheets;
  for (let index = sheets.length - 1; index >= 0; index--) {
    if (sheets[index].cssRules[0]?.cssText.includes("::highlight(linkwise)")) {
      sheets.splice(index, 1);
    }
  }
}

function unpaint() {
  for (const name of HIGHLIGHTS) CSS.highlights.delete(name);
}

/**
 * The elements that get the pointer's events for a mention's words.
 * @param {PageLink} mention
 * @returns {Element[]}
 */
function holdersOf({ segments }) {
  return segments.flatMap(({ piece }) => shownParent(piece.node) ?? []);
}
