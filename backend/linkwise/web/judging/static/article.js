// The target's pane. It loads by itself, so a slow Wikipedia holds up no answer.

/* global buildElement */

import { hint, list, part, titled } from "../../static/common/elements.js";
import { Pane } from "../../static/common/pane.js";
import { addressOf, getJson } from "../../static/common/server.js";

/** Long enough that links which are only passed over ask for nothing. */
const PASSING_MS = 60;

/** @type {Record<string, string>} */
const REASONS = {
  missing: "The wiki has no article of this title.",
  offline: "Its first paragraph is not available offline.",
};

const pane = new Pane(part("article"));
const whole = /** @type {HTMLAnchorElement} */ (part("whole-article"));
let shown = "";

/** @param {string} [title] */
export function showArticle(title = "") {
  if (title === shown) return;
  shown = title;
  // The last article goes at once: nobody should judge this link by that text.
  part("title").textContent = title;
  part("summary").replaceChildren();
  whole.hidden = true;
  if (!title) return pane.clear();
  void pane.load((signal) => getJson("summary", { title }, signal), draw, { pause: PASSING_MS });
}

/** @param {Summary} summary */
function draw({ title, url, source, extract, description, picture, categories, related }) {
  Object.assign(whole, { href: url, hidden: false });
  const image = picture && buildElement("img", { src: addressOf("picture", { title }), alt: "" });
  image?.addEventListener("error", () => image.remove());
  const isWikipedia = new URL(url).hostname.endsWith(".wikipedia.org");
  const neighbours = related.map((topic) => topic.title);
  part("summary").replaceChildren(
    ...(description ? [hint(description)] : []),
    ...(image ? [image] : []),
    extract
      ? buildElement("p", { class: "extract", dir: "auto", lang: part("title").lang }, extract)
      : hint(REASONS[source] ?? "The article has no summary."),
    ...(extract && isWikipedia ? [hint("From Wikipedia, under CC BY-SA 4.0")] : []),
    ...titled("Categories", categories, (names) => list(names, "chips")),
    ...titled("Related topics", neighbours, (names) => list(names, "chips")),
  );
}
