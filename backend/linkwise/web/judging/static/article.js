// The target's pane. It loads by itself, so a slow Wikipedia holds up no answer.

import { chips, part, titled } from "../../static/common/elements.js";
import { Pane } from "../../static/common/pane.js";
import { loadSummary } from "../../static/common/summary.js";

/** The delay that saves a request for each link that the judge only steps past. */
const PASSING_MS = 60;

const pane = new Pane(part("article"));
const whole = /** @type {HTMLAnchorElement} */ (part("whole-article"));
let shown = "";

/** @param {string} [title] */
export function showArticle(title = "") {
  if (title === shown) return;
  shown = title;
  // Clear the previous article at once, so that nobody judges this link by its text.
  part("title").textContent = title;
  part("summary").replaceChildren();
  whole.hidden = true;
  if (!title) return pane.clear();
  const label = { language: part("title").lang };
  void pane.load((signal) => loadSummary({ title }, label, signal), draw, { pause: PASSING_MS });
}

/** @param {Summary & {element: HTMLElement}} summary */
function draw({ url, element, categories, related }) {
  Object.assign(whole, { href: url, hidden: false });
  const neighbours = related.map((topic) => topic.title);
  part("summary").replaceChildren(
    element,
    ...titled("Categories", categories, chips),
    ...titled("Related topics", neighbours, chips),
  );
}
