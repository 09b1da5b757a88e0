// Gathers a document's links by paragraph.

/** @import {Link, LinkedDocument} from "./types.js" */

/** @typedef {{text: string, links: Link[]}} Paragraph Offsets count within its text. */

const BLANK_LINE = /\n[^\S\n]*\n\s*/g;
const LINE_END = /\n\s*/g;

/**
 * @param {LinkedDocument} linked
 * @param {boolean} isPlainText Then a block may hold many paragraphs.
 * @returns {Paragraph[]}
 */
export function paragraphsOf({ blocks, links }, isPlainText) {
  const linksOf = Map.groupBy(links, ({ block }) => block);
  const whole = blocks.map((text, block) => ({ text, links: linksOf.get(block) ?? [] }));
  return isPlainText ? whole.flatMap(split) : whole;
}

/**
 * At blank lines, or at line ends if it has none; but never inside a link.
 * @param {Paragraph} block
 */
function split({ text, links }) {
  const breaks = text.matchAll(text.trim().search(BLANK_LINE) >= 0 ? BLANK_LINE : LINE_END);
  const paragraphs = [];
  let [from, firstLink, nextLink] = [0, 0, 0];
  for (const { index, 0: gap } of [...breaks, { index: text.length, 0: "" }]) {
    while (links[nextLink]?.start < index) nextLink++;
    if (links[nextLink - 1]?.end > index) continue;
    const own = links
      .slice(firstLink, nextLink)
      .map((link) => ({ ...link, start: link.start - from, end: link.end - from }));
    if (index > from) paragraphs.push({ text: text.slice(from, index), links: own });
    [from, firstLink] = [index + gap.length, nextLink];
  }
  return paragraphs;
}
