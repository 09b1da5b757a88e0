// Milne and Witten's second task: add the links that a document lacks.

/* global buildButton, buildElement, onSubmit */

/** @import { Link, View } from "./types.js" */

import { field, list, part, titled } from "../../static/common/elements.js";
import { showArticle } from "./article.js";
import { chosenTitle, findArticles, moveChoice } from "./choices.js";
import { chosenPhrase, findPhrase, movePhrase, setPhrase } from "./phrase.js";
import { drawText, selectedSpan } from "./text.js";
import { anchorText, answer, placeOfDocument, work } from "./work.js";

const pooled = () => work.rows.map(({ link }) => link);
const isFinished = () => work.documents[placeOfDocument()].done > 0;

/** @type {View} */
export const missing = {
  heading: "Add what is missing",

  load() {
    clear();
    part("existing").replaceChildren(list(pooled().map(preview), "plain links"));
  },

  draw() {
    const lines = (/** @type {Link[]} */ links) => list(links.map(removable), "plain links");
    part("added").replaceChildren(...titled("You added", work.added, lines));
    part("finish").textContent = isFinished() ? "Finished. Reopen it" : "Nothing more is missing";
    markText();
  },

  focus: () => field("phrase").focus({ preventScroll: true }),

  pick(offset) {
    const links = [...work.added, ...pooled()];
    showArticle(links.find(({ start, end }) => start <= offset && offset < end)?.title);
  },
};

function markText() {
  const phrase = chosenPhrase();
  drawText({ pooled: pooled(), added: work.added, current: phrase && [phrase] });
}

function clear() {
  setPhrase();
  findArticles("");
}

/** @param {Link} link */
function preview(link) {
  const title = buildButton(link.title, () => showArticle(link.title), { class: "topic" });
  return buildElement("span", {}, buildElement("bdi", {}, anchorText(link)), " → ", title);
}

/** @param {Link} link */
function removable(link) {
  const remove = buildButton("Remove", () => answer({ missing: "no" }, link, missing.focus), {
    class: "quiet",
    "aria-label": `Remove ${link.title}`,
  });
  return buildElement("div", { class: "row" }, preview(link), remove);
}

/** Goes to the field that is still wanting, and saves the link when neither is. */
function goOn() {
  const [phrase, title] = [chosenPhrase(), chosenTitle()];
  if (!phrase) return missing.focus();
  if (!title || document.activeElement === field("phrase")) return field("search").select();
  answer({ missing: "yes" }, { ...phrase, title }, () => {
    clear();
    missing.focus();
  });
}

/**
 * @param {string} id Of a field.
 * @param {(step: number) => void} move
 */
function steer(id, move) {
  field(id).addEventListener("keydown", (event) => {
    if (event.isComposing) return;
    if (event.key === "Escape") part("finish").focus();
    if (event.key !== "ArrowUp" && event.key !== "ArrowDown") return;
    event.preventDefault();
    move(event.key === "ArrowUp" ? -1 : 1);
  });
}

function phraseChanged() {
  markText();
  findArticles(chosenPhrase() ? field("phrase").value.trim() : "");
}

steer("search", moveChoice);
steer("phrase", (step) => {
  movePhrase(step);
  markText();
});
field("phrase").addEventListener("input", () => {
  findPhrase();
  phraseChanged();
});
field("search").addEventListener("input", () => findArticles());
part("text").addEventListener("pointerup", () => {
  const span = work.task === "missing" && selectedSpan();
  if (!span) return;
  setPhrase(span);
  phraseChanged();
  field("search").select();
});
onSubmit(part("addition"), goOn);
part("finish").addEventListener("click", () => answer({ finished: isFinished() ? "no" : "yes" }));
