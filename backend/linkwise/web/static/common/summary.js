// A topic's summary, as part of a page.

/* global buildElement, noteOn, wikiBehind */

import { hint } from "./elements.js";
import { loadMessages, message } from "./messages.js";
import { addressOf, getJson } from "./server.js";

/**
 * @param {Record<string, string>} query The title, and the wiki if the server may have several.
 * @param {Partial<WikiLabel>} label
 * @param {AbortSignal} signal
 * @returns {Promise<Summary & {element: HTMLElement}>}
 */
export async function loadSummary(query, label, signal) {
  const [summary] = await Promise.all([getJson("summary", query, signal), loadMessages()]);
  const element = buildElement("div", { class: "summary" });

  /** @param {Summary} summary */
  function draw(summary) {
    const { url, description, picture, extract, retry_after } = summary;
    const wiki = wikiBehind(url, label);
    const prose = { dir: "auto", lang: wiki.language };
    const notes = [noteOn(summary, wiki), ...(retry_after ? ["popupRetrying"] : [])];
    const parts = [
      picture && image(addressOf("picture", query), picture),
      description && buildElement("p", { class: "hint", ...prose }, description),
      extract && buildElement("p", { class: "extract", ...prose }, extract),
      hint(notes.map((note) => message(note, wiki)).join(" ")),
    ];
    element.replaceChildren(...parts.flatMap((part) => part || []));
    if (retry_after) setTimeout(askAgain, 1000 * retry_after);
  }

  function askAgain() {
    const showFailure = (/** @type {Error} */ error) =>
      element.replaceChildren(hint(error.message));
    if (element.isConnected) getJson("summary", query).then(draw, showFailure);
  }

  draw(summary);
  return { ...summary, element };
}

/**
 * @param {string} src
 * @param {{width: number, height: number}} size
 */
function image(src, size) {
  const element = buildElement("img", { src, alt: "" });
  element.addEventListener("error", () => element.remove());
  return Object.assign(element, size);
}
