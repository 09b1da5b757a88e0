// Milne and Witten's second task: add the links that a document lacks.

/* global buildButton, buildElement, onSubmit */

/** @import { Link, View } from "./types.js" */

import { field, list, part, titled } from "../../static/common/elements.js";
import { showArticle } from "./article.js";
import { NO_ARTICLE, choice, chosenTitle, findArticles, moveChoice, search } from "./choices.js";
import { chosenPhrase, findPhrase, movePhrase, setPhrase } from "./phrase.js";
import { inTurn } from "./requests.js";
import { drawText, selectedSpan } from "./text.js";
import { anchorText, answer, onScreen, placeOfDocument, save, work } from "./work.js";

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
  const withdraw = () => {
    answer({ missing: "no" }, link);
    missing.focus();
  };
  const remove = buildButton("Remove", withdraw, {
    class: "quiet",
    "aria-label": `Remove ${link.title}`,
  });
  return buildElement("div", { class: "row" }, preview(link), remove);
}

/** Goes to the field that is still empty, and adds the link when neither is. */
function goOn() {
  const [phrase, { query, title: chosen }] = [chosenPhrase(), choice()];
  if (!phrase) return missing.focus();
  if (!query.phrase.trim() || document.activeElement === field("phrase")) {
    return field("search").select();
  }
  // The form is emptied at once, so that a quick typist's next phrase is not taken for a title.
  const where = onScreen();
  clear();
  missing.focus();
  inTurn(
    async () => {
      try {
        const title = chosen ?? (await search(query))[0]?.title;
        if (!title) throw new Error(NO_ARTICLE);
        await save({ ...where, link: { ...phrase, title }, answers: { missing: "yes" } });
      } catch (error) {
        if (where.document === work.name && !field("phrase").value) {
          setPhrase(phrase);
          findArticles(chosen ?? query.phrase, Boolean(chosen) || query.is_typed);
          field("search").focus();
        }
        markText();
        throw error;
      }
    },
    `“${anchorText(phrase)}” was not added.`,
  );
}

function finish() {
  if (isFinished()) return answer({ finished: "no" });
  answer({ finished: "yes" }, undefined, () => {
    if (!chosenPhrase() && !chosenTitle()) return;
    part("add").focus();
    throw new Error("A link is filled in, but not added. Add it or empty the form, then finish.");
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
field("search").addEventListener("input", () => findArticles(field("search").value, true));
part("text").addEventListener("pointerup", () => {
  const span = work.task === "missing" && selectedSpan();
  if (!span) return;
  setPhrase(span);
  phraseChanged();
  field("search").select();
});
onSubmit(part("addition"), goOn);
part("finish").addEventListener("click", finish);
