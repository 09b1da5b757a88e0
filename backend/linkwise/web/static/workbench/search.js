// Explore: what a phrase can mean.

/* global buildElement, onSubmit */
/** @import {Phrase} from "./types.js" */

import { chips, field, part, table, titled } from "../common/elements.js";
import { meter, number, percent } from "../common/figures.js";
import { Pane, TYPING_PAUSE_MS } from "../common/pane.js";
import { getJson } from "../common/server.js";
import { topicButton } from "./topic.js";
import { currentView, follow, goTo } from "./views.js";
import { inWiki } from "./wikis.js";

const pane = new Pane(part("search"));
const input = field("phrase");

export function startSearch() {
  const typed = () => input.value.trim();
  follow(["phrase"], ({ phrase = "" }) => {
    if (phrase !== typed()) input.value = phrase;
    return phrase ? search(phrase, show, TYPING_PAUSE_MS) : pane.clear();
  });
  // Typing opens no topic, since its summary may be fetched from Wikipedia.
  input.addEventListener("input", () => goTo({ phrase: typed() }, { isDraft: true }));
  onSubmit(part("search-form"), () => typed() && search(typed(), showAndOpen));
}

/**
 * @param {string} phrase
 * @param {(found: Phrase) => void} draw
 * @param {number} [pause]
 */
const search = (phrase, draw, pause) =>
  pane.load((signal) => getJson("search", inWiki({ phrase }), signal), draw, { pause });

/** @param {Phrase} found */
function showAndOpen(found) {
  show(found);
  if (found.senses.length && currentView() === "explore") goTo({ topic: found.senses[0].title });
}

/** @param {Phrase} found */
function show({ phrase, link_probability, senses, completions }) {
  let facts = `has a link probability of ${percent(link_probability)}.`;
  if (!senses.length) facts = "is not a phrase that this knowledge base knows.";
  else if (!link_probability) facts = "is the title of an article.";
  part("phrase-facts").replaceChildren("“", buildElement("bdi", {}, phrase), `” ${facts}`);
  const rows = senses.map((sense) => [
    topicButton(sense),
    meter(sense.commonness),
    number(sense.links),
  ]);
  part("senses").replaceChildren(
    ...(rows.length ? [table(["Sense", "Commonness", "Links"], rows)] : []),
    ...titled("Titles that start with it", completions.map(topicButton), chips),
  );
}
