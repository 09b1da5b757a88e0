// Draws the prose of a document with its links.

/* global buildElement, buildLink */
/** @import {Link} from "./types.js" */

import { part } from "../common/elements.js";

/** Blocks are drawn in groups, so that the browser can skip the layout of those out of sight. */
const GROUP_SIZE = 20;

/** @type {{content: string, element: HTMLElement}[]} */
let drawn = [];

/**
 * Groups that have not changed are left alone, so the reader keeps their place in a long text.
 * @param {string[]} blocks
 * @param {Link[]} links In reading order.
 * @returns {HTMLAnchorElement[]} One for each link.
 */
export function drawStory(blocks, links) {
  const story = part("story");
  const linksOf = Map.groupBy(links, ({ block }) => block);
  const before = drawn;
  drawn = [];
  for (let first = 0; first < blocks.length; first += GROUP_SIZE) {
    const group = blocks
      .slice(first, first + GROUP_SIZE)
      .map((text, index) => ({ text, links: linksOf.get(first + index) ?? [] }));
    const content = JSON.stringify(group, ["text", "links", "start", "end", "url"]);
    const old = before[drawn.length];
    const element = old?.element ?? story.appendChild(buildElement("div"));
    if (old?.content !== content) element.replaceChildren(...group.map(paragraph));
    drawn.push({ content, element });
  }
  for (const { element } of before.slice(drawn.length)) element.remove();
  return Array.from(story.querySelectorAll("a"));
}

/** @param {{text: string, links: Link[]}} block */
function paragraph({ text, links }) {
  const element = buildElement("p", { dir: "auto" });
  let position = 0;
  for (const link of links) {
    element.append(text.slice(position, link.start), buildLink(link, link.text));
    position = link.end;
  }
  element.append(text.slice(position));
  return element;
}
