// The article of a missing link, chosen from those that fit what is typed.

/* global buildElement */

import { field, part } from "../../static/common/elements.js";
import { postJson } from "../../static/common/server.js";
import { showArticle } from "./article.js";
import { inTurn } from "./requests.js";

export const NO_ARTICLE = "That is not the title or the address of an article of this wiki.";

const input = field("search");
const listbox = part("choices");

/** @type {{title: string, is_known: boolean}[]} */
let articles = [];
let chosen = 0;
let query = { phrase: "", is_typed: false };

/** @returns {string | undefined} */
export const chosenTitle = () => articles[chosen]?.title;

/** What the field asks for now, and the article chosen, unless its search is still under way. */
export const choice = () => ({ query, title: chosenTitle() });

/**
 * @param {typeof query} asked
 * @returns {Promise<typeof articles>}
 */
export const search = async (asked) => (await postJson("articles", asked)).articles;

/**
 * @param {string} phrase
 * @param {boolean} isTyped By the judge, as a title. If not, it is the link's own phrase.
 */
export function findArticles(phrase, isTyped = false) {
  if (input.value !== phrase) input.value = phrase;
  const asked = (query = { phrase, is_typed: isTyped });
  show([]);
  part("no-article").textContent = "";
  inTurn(async () => {
    if (query !== asked || !phrase.trim()) return;
    const found = await search(asked);
    if (query !== asked) return;
    show(found);
    if (!found.length) part("no-article").textContent = NO_ARTICLE;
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
