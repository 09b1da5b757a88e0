// Why one link was made: the senses that it beat, and what the detector saw.

/* global buildButton, buildElement, buildLink */
/** @import {Link} from "./types.js" */

import { hint, table, titled } from "../common/elements.js";
import { meter, percent } from "../common/figures.js";
import { describeFeatures } from "./features.js";
import { explore, topicButton } from "./topic.js";

/**
 * @param {Link} link
 * @param {number} threshold
 * @param {boolean} unfolded Whether the lesser features are on show.
 */
export function reasons(link, threshold, unfolded) {
  const { main, others } = describeFeatures(link.explanation.features);
  const more = buildElement(
    "details",
    unfolded ? { open: "" } : {},
    buildElement("summary", {}, `${others.length} more features`),
    featureTable(others),
  );
  return [
    buildElement(
      "div",
      { class: "row" },
      buildElement("h3", { class: "title wide", dir: "auto" }, buildLink(link, link.title)),
      buildButton("Explore", () => explore(link.title)),
    ),
    hint(`It scores ${percent(link.score)}, and a link needs ${percent(threshold)}.`),
    ...senses(link),
    ...titled("Why it is worth a link", main, featureTable),
    ...(others.length ? [more] : []),
  ];
}

/** @param {Link} link */
function senses({ text, title, explanation }) {
  const rows = explanation.senses.map((sense) => [
    topicButton(sense),
    meter(sense.commonness),
    meter(sense.relatedness),
    percent(sense.score),
  ]);
  const rivals = table(["Sense", "Commonness", "Relatedness", "Chance"], rows, "figures senses");
  const chosen = explanation.senses.findIndex((sense) => sense.title === title);
  rivals.tBodies[0].rows[chosen]?.setAttribute("aria-current", "true");
  return [
    buildElement("h3", { class: "label" }, "What “", buildElement("bdi", {}, text), "” may mean"),
    rivals,
    hint(
      "Commonness is how often the wiki means this by the phrase. ",
      "Relatedness is how well it fits the rest of your text.",
    ),
  ];
}

/** @param {ReturnType<typeof describeFeatures>["main"]} features */
const featureTable = (features) =>
  table(
    ["Feature", "Value"],
    features.map(({ name, meaning, value }) => [
      buildElement("span", { title: name }, meaning),
      value,
    ]),
    "figures features",
  );
