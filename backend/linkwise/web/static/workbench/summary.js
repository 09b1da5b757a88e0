// Explore: a topic's summary. It loads by itself, so a slow Wikipedia holds up nothing else.

/* global SHARE_ALIKE_HOST, buildElement */

import { hint } from "../common/elements.js";
import { Pane } from "../common/pane.js";
import { addressOf, getJson } from "../common/server.js";
import { message } from "./popups.js";
import { currentWiki, inWiki } from "./wikis.js";

/** @param {string} title */
export function summaryOf(title) {
  const element = buildElement("div", { class: "summary" });
  void new Pane(element).load(
    (signal) => getJson("summary", inWiki({ title }), signal),
    (summary) => element.append(...describe(summary)),
  );
  return element;
}

/** @param {Summary} summary */
function describe({ title, url, source, extract, picture }) {
  const isWikimedia = SHARE_ALIKE_HOST.test(new URL(url).hostname);
  if (source === "missing") return [hint(message("popupMissing"))];
  if (source === "offline" && isWikimedia) return [hint(message("popupOffline"))];
  if (!extract) return [hint(message("popupNoSummary"))];
  return [
    ...(picture ? [image(title, picture)] : []),
    buildElement("p", { class: "extract", dir: "auto", lang: currentWiki().language }, extract),
    hint(message(isWikimedia ? "popupCreditShareAlike" : "popupCredit")),
  ];
}

/**
 * @param {string} title
 * @param {{width: number, height: number}} size
 */
function image(title, size) {
  const element = buildElement("img", { src: addressOf("picture", inWiki({ title })), alt: "" });
  element.addEventListener("error", () => element.remove());
  return Object.assign(element, size);
}
