// Explore: what a phrase can mean.

/* global buildElement, onSubmit */
/** @import {Phrase} from "./types.js" */

import { chips, field, part, table, titled } from "../common/elements.js";
import { meter, number, percent } from "../common/figures.js";
import { Pane, TYPING_PAUSE_MS } from "../common/pane.js";
import { getJson } from "../common/server.js";
import { showTopic, topicButton } from "./topic.js";
import { inWiki } from "./wikis.js";

const pane = new Pane(part("search"));

/** @param {{pause?: number, opensFirst?: boolean}} [how] */
export function search({ pause, opensFirst } = {}) {
  const phrase = field("phrase").value.trim();
  if (!phrase) return pane.clear();
  return pane.load(
    (signal) => getJson("search", inWiki({ phrase }), signal),
    (/** @type {Phrase} */ found) => {
      show(found);
      if (opensFirst && found.senses.length) void showTopic(found.senses[0].title);
    },
    { pause },
  );
}

export function startSearch() {
  // Typing opens no topic, since its summary may be fetched from Wikipedia.
  field("phrase").addEventListener("input", () => search({ pause: TYPING_PAUSE_MS }));
  onSubmit(part("search-form"), () => search({ opensFirst: true }));
}

/** @param {Phrase} found */
function show({ phrase, link_probability, senses, completions }) {
  const facts = senses.length
    ? `has a link probability of ${percent(link_probability)}.`
    : "is not a phrase that this knowledge base knows.";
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
