// Milne and Witten's first task: one link, shown alone in its document, and four answers.

/* global buildElement */

/** @import { View } from "./types.js" */

import { part } from "../../static/common/elements.js";
import { ask } from "./answers.js";
import { showArticle } from "./article.js";
import { drawText } from "./text.js";
import { anchorText, currentRow, work } from "./work.js";

const showVerdict = ask("verdict");

/** @type {View} */
export const verdict = {
  heading: "Your verdict",

  load() {},

  draw() {
    const row = currentRow();
    const question = row
      ? ["Should ", named(anchorText(row.link)), " link to ", named(row.link.title), "?"]
      : ["This document has no links to judge."];
    part("question").replaceChildren(...question);
    if (row) part("task-heading").textContent = `Link ${work.place + 1} of ${work.rows.length}`;
    showVerdict(row?.verdict, Boolean(row));
    drawText({ current: row && [row.link] });
    showArticle(row?.link.title);
  },

  focus: () => part("verdict").focus({ preventScroll: true }),

  pick() {},
};

/** @param {string} text */
const named = (text) => buildElement("bdi", {}, text);
