// Explore: one topic, with its summary, anchors and related topics.

/* global buildButton, buildElement */
/** @import {TopicFacts} from "./types.js" */

import { chips, field, hint, part, table, titled } from "../common/elements.js";
import { count, meter, number } from "../common/figures.js";
import { message } from "../common/messages.js";
import { Pane } from "../common/pane.js";
import { getJson } from "../common/server.js";
import { loadSummary } from "../common/summary.js";
import { follow, goTo } from "./views.js";
import { currentWiki, inWiki } from "./wikis.js";

const pane = new Pane(part("topic"));

/** @param {Topic} topic */
export const topicButton = ({ title }) =>
  buildButton(title, () => explore(title), { class: "topic", dir: "auto" });

/**
 * Go to a topic from anywhere in the workbench.
 * @param {string} title
 */
export function explore(title) {
  goTo({ topic: title });
  part("topic").focus({ preventScroll: true });
  part("topic-heading").scrollIntoView({ block: "nearest" });
}

export function startTopic() {
  follow(["topic"], ({ topic: title }) =>
    title ? pane.load((signal) => getJson("topic", inWiki({ title }), signal), show) : pane.clear(),
  );
}

/** @param {string} title It loads by itself, so a slow Wikipedia holds up nothing else. */
function summaryOf(title) {
  const holder = buildElement("div", { id: "topic-summary" });
  void new Pane(holder).load(
    (signal) => loadSummary(inWiki({ title }), currentWiki(), signal),
    ({ element }) => holder.append(element),
  );
  return holder;
}

/** @param {TopicFacts} topic */
function show({ title, url, in_links, categories, anchors, related }) {
  const compare = () => {
    field("first").value = `[[${title}]]`; // this article, and no other sense of its title
    field("second").focus();
  };
  const article = { href: url, target: "_blank", rel: "noreferrer" };
  const mostLinks = Math.max(1, ...anchors.map(({ links }) => links));
  const anchorRows = anchors.map(({ text, links }) => [
    buildElement("bdi", {}, text),
    meter(links / mostLinks, number(links)),
  ]);
  const relatedRows = related.map((other) => [topicButton(other), meter(other.relatedness)]);
  const tables = [
    titled("Related topics", relatedRows, (rows) => table(["Topic", "Relatedness"], rows)),
    titled("Phrases that link to it", anchorRows, (rows) => table(["Anchor", "Links"], rows)),
  ];
  const categoryNames = categories.map((name) => buildElement("bdi", {}, name));
  part("topic-facts").replaceChildren(
    buildElement(
      "div",
      { class: "row" },
      buildElement("h3", { class: "title wide", dir: "auto" }, title),
      buildButton("Compare with…", compare),
    ),
    hint(
      `Linked from ${count(in_links, "article")} · `,
      buildElement("a", article, message("popupOpenArticle", currentWiki())),
    ),
    summaryOf(title),
    ...titled("Categories", categoryNames, chips),
    buildElement("div", { class: "pair" }, ...tables.map((all) => buildElement("div", {}, ...all))),
  );
}
