// The document's pane. Anchors may overlap, so the text is cut wherever one starts or ends.

/* global buildElement */

/** @import { Span } from "./types.js" */

import { part } from "../../static/common/elements.js";
import { work } from "./work.js";

const pane = part("text");
const KINDS = /** @type {const} */ (["pooled", "added", "current"]); // the later one shows

/** @param {Partial<Record<(typeof KINDS)[number], Span[]>>} marked */
export function drawText(marked) {
  const kinds = new Int8Array(work.letters.length).fill(-1);
  const cuts = new Set([0, work.letters.length]);
  for (const [kind, name] of KINDS.entries()) {
    for (const { start, end } of marked[name] ?? []) {
      kinds.fill(kind, start, end);
      cuts.add(start).add(end);
    }
  }
  const starts = [...cuts].sort((first, second) => first - second);
  const pieces = new DocumentFragment();
  for (const [place, end] of starts.slice(1).entries()) {
    const start = starts[place];
    const [text, kind] = [work.letters.slice(start, end).join(""), KINDS[kinds[start]]];
    const tag = kind === "current" ? "mark" : "span";
    pieces.append(kind ? buildElement(tag, { class: kind, "data-start": `${start}` }, text) : text);
  }
  pane.replaceChildren(pieces);
  reveal(pane.querySelector("mark"), pane);
}

/**
 * Scroll a pane, and never the page, until something is in view with its neighbours.
 * @param {Element | null} element
 * @param {Element} scroller
 */
export function reveal(element, scroller) {
  if (!element) return;
  const [inner, outer] = [element.getBoundingClientRect(), scroller.getBoundingClientRect()];
  const margin = outer.height / 8;
  if (inner.top < outer.top + margin || inner.bottom > outer.bottom - margin) {
    scroller.scrollTop += inner.top - outer.top - outer.height / 3;
  }
}

/** @param {(offset: number) => void} pick Called for a click on a marked phrase. */
export function onPick(pick) {
  pane.addEventListener("click", ({ target }) => {
    const { start } = /** @type {HTMLElement} */ (target).dataset;
    if (start && getSelection()?.isCollapsed) pick(Number(start));
  });
}

/** @returns {Span | null} What is selected in the text, less the spaces around it. */
export function selectedSpan() {
  const selection = getSelection();
  const range = selection?.rangeCount ? selection.getRangeAt(0) : null;
  if (!range?.toString().trim() || !pane.contains(range.commonAncestorContainer)) return null;
  const before = new Range();
  before.setStart(pane, 0);
  before.setEnd(range.endContainer, range.endOffset);
  const end = [...before.toString().trimEnd()].length;
  return { start: end - [...range.toString().trim()].length, end };
}
