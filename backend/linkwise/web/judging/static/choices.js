// The article of a missing link, chosen from those that fit what is typed.

/* global buildElement */

import { field, part } from "../../static/common/elements.js";
import { postJson } from "../../static/common/server.js";
import { showArticle } from "./article.js";
import { inTurn } from "./requests.js";

const input = field("search");
const listbox = part("choices");

/** @type {{title: string, is_known: boolean}[]} */
let articles = [];
let chosen = 0;

/** @returns {string | undefined} */
export const chosenTitle = () => articles[chosen]?.title;

/** @param {string} [text] To put in the field first. */
export function findArticles(text = input.value) {
  if (input.value !== text) input.value = text;
  show([]);
  inTurn(async () => {
    if (input.value !== text || !text.trim()) return;
    const reply = await postJson("articles", { phrase: text });
    if (input.value === text) show(reply.articles);
  });
}

/** @param {number} step To another article. */
export function moveChoice(step) {
  chosen = (chosen + step + articles.length) % articles.length || 0;
  for (const [place, option] of [...listbox.children].entries()) {
    option.ariaSelected = `${place === chosen}`;
  }
  input.setAttribute("aria-activedescendant", listbox.children[chosen]?.id ?? "");
  showArticle(chosenTitle());
}

/** @param {typeof articles} found */
function show(found) {
  [articles, chosen] = [found, 0];
  const options = found.map(({ title, is_known }, place) => {
    const note = !is_known && buildElement("span", { class: "hint" }, "as typed");
    const name = buildElement("span", { dir: "auto" }, title);
    const option = buildElement("div", { id: `choice-${place}`, role: "option" }, name, note);
    option.addEventListener("click", () => moveChoice(place - chosen));
    return option;
  });
  listbox.replaceChildren(...options);
  listbox.hidden = !found.length;
  input.ariaExpanded = `${!listbox.hidden}`;
  moveChoice(0);
}
