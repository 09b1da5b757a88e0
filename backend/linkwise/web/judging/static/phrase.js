// The phrase of a missing link: typed and then found in the text, or selected there.

/** @import { Span } from "./types.js" */

import { field, part } from "../../static/common/elements.js";
import { work } from "./work.js";

const MOST_MATCHES = 500;
const input = field("phrase");

/** @type {Span[]} */
let matches = [];
let chosen = 0;

/** @returns {Span | undefined} */
export const chosenPhrase = () => matches[chosen];

/** @param {Span} [span] Without one, the field is emptied. */
export function setPhrase(span) {
  input.value = span ? work.letters.slice(span.start, span.end).join("").replace(/\s+/g, " ") : "";
  matches = span ? [span] : [];
  movePhrase(0);
}

export function findPhrase() {
  const text = work.letters.join("");
  const pattern = input.value
    .trim()
    .replace(/[$()*+./?[\\\]^{|}]/g, "\\$&")
    .replace(/['’]/g, "['’]")
    .replace(/\s+/g, "\\s+");
  const letter = "[\\p{L}\\p{N}]";
  // Whole words if there are any. Scripts without spaces have none.
  matches = pattern ? spansOf(`(?<!${letter})${pattern}(?!${letter})`, text) : [];
  if (pattern && !matches.length) matches = spansOf(pattern, text);
  chosen = 0;
  movePhrase(0);
}

/** @param {number} step To another match. */
export function movePhrase(step) {
  chosen = (chosen + step + matches.length) % matches.length || 0;
  part("found").textContent = matches.length
    ? `Match ${chosen + 1} of ${matches.length}`
    : input.value.trim()
      ? "It is not in the document."
      : "Type it, or select it in the document.";
}

/**
 * @param {string} pattern
 * @param {string} text
 */
function spansOf(pattern, text) {
  const spans = [];
  let [units, end] = [0, 0];
  for (const { 0: match, index } of text.matchAll(new RegExp(pattern, "giu"))) {
    const start = end + [...text.slice(units, index)].length;
    [units, end] = [index + match.length, start + [...match].length];
    if (spans.push({ start, end }) === MOST_MATCHES) break;
  }
  return spans;
}
