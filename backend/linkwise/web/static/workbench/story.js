// Draws the prose of a document with its links.

/* global buildElement, buildLink */
/** @import {Paragraph} from "./paragraphs.js" */

import { part } from "../common/elements.js";

/** Paragraphs are drawn in groups, so that the browser can skip the layout of those out of sight. */
const GROUP_SIZE = 20;

/** @type {{content: string, element: HTMLElement}[]} */
let drawn = [];

/**
 * Groups that have not changed are left alone, so the reader keeps their place in a long text.
 * @param {Paragraph[]} paragraphs
 * @returns {HTMLAnchorElement[]} One for each link.
 */
export function drawStory(paragraphs) {
  const story = part("story");
  const before = drawn;
  drawn = [];
  for (let first = 0; first < paragraphs.length; first += GROUP_SIZE) {
    const group = paragraphs.slice(first, first + GROUP_SIZE);
    const content = JSON.stringify(group, ["text", "links", "start", "end", "url"]);
    const old = before[drawn.length];
    const element = old?.element ?? story.appendChild(buildElement("div"));
    if (old?.content !== content) element.replaceChildren(...group.map(drawParagraph));
    drawn.push({ content, element });
  }
  for (const { element } of before.slice(drawn.length)) element.remove();
  return Array.from(story.querySelectorAll("a"));
}

/** @param {Paragraph} paragraph */
function drawParagraph({ text, links }) {
  const element = buildElement("p", { dir: "auto" });
  let position = 0;
  for (const link of links) {
    element.append(text.slice(position, link.start), buildLink(link, link.text));
    position = link.end;
  }
  element.append(text.slice(position));
  return element;
}
