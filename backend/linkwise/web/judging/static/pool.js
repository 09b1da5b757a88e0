// INEX's task: mark each anchor of the pool, and each of its targets, as relevant or not.

/* global buildElement */

/** @import { View } from "./types.js" */

import { field, part } from "../../static/common/elements.js";
import { ask } from "./answers.js";
import { showArticle } from "./article.js";
import { drawText, reveal } from "./text.js";
import { anchorText, answer, currentRow, select, work } from "./work.js";

/** @type {Record<string, string>} */
const WORDS = { yes: "relevant", no: "not relevant", open: "not marked" };

const listbox = part("pool");
const showAnchor = ask("anchor");
const showTarget = ask("target");

/** @type {{heading: HTMLElement, option: HTMLElement}[]} By row. An anchor's rows share a heading. */
let lines = [];

/** @type {View} */
export const pool = {
  heading: "Pool",

  load() {
    listbox.replaceChildren();
    let heading = buildElement("div");
    lines = work.rows.map(({ link }, place) => {
      const previous = work.rows[place - 1]?.link;
      if (link.start !== previous?.start || link.end !== previous.end) {
        heading = line(anchorText(link), { id: `anchor-${place}`, role: "presentation" });
        const group = { role: "group", "aria-labelledby": heading.id };
        listbox.append(buildElement("div", group, heading));
      }
      const option = line(link.title, { id: `link-${place}`, role: "option" });
      option.addEventListener("click", () => select(place));
      heading.parentElement?.append(option);
      return { heading, option };
    });
  },

  draw() {
    const row = currentRow();
    for (const [place, { link, anchor, target }] of work.rows.entries()) {
      const { heading, option } = lines[place];
      if (link.end) mark(heading, anchor);
      mark(option, target);
      option.ariaSelected = place === work.place ? "true" : null;
    }
    listbox.setAttribute("aria-activedescendant", row ? `link-${work.place}` : "");
    reveal(lines[work.place]?.option, listbox);

    part("anchor-text").textContent = row ? anchorText(row.link) : "…";
    part("target-title").textContent = row?.link.title ?? "…";
    showAnchor(row?.anchor, Boolean(row?.link.end));
    showTarget(row?.target, Boolean(row));
    field("both").disabled = !row;
    drawText({ pooled: work.rows.map(({ link }) => link), current: row && [row.link] });
    showArticle(row?.link.title);
  },

  focus: () => listbox.focus({ preventScroll: true }),

  pick(offset) {
    const { start, end } = currentRow()?.link ?? {};
    const covering = work.rows.filter(({ link }) => link.start <= offset && offset < link.end);
    const other = covering.find(({ link }) => link.start !== start || link.end !== end);
    if (other) select(work.rows.indexOf(other));
    pool.focus();
  },
};

/**
 * @param {string} text
 * @param {Record<string, string>} attributes
 */
const line = (text, attributes) =>
  buildElement(
    "div",
    attributes,
    buildElement("span", { dir: "auto" }, text),
    buildElement("span", { class: "unseen" }),
  );

/**
 * @param {HTMLElement} line
 * @param {string | null} given
 */
function mark(line, given) {
  const state = given ?? "open";
  if (line.dataset.mark === state) return;
  line.dataset.mark = state;
  line.children[1].textContent = `, ${WORDS[state]}`;
}

part("both").addEventListener("click", () =>
  answer(currentRow()?.link.end ? { target: "yes", anchor: "yes" } : { target: "yes" }),
);
