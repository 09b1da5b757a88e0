// Explore: how related two terms or topics are.

/* global buildElement, onSubmit */
/** @import {Comparison} from "./types.js" */

import { chips, field, hint, part, titled } from "../common/elements.js";
import { count, meter, percent } from "../common/figures.js";
import { Pane } from "../common/pane.js";
import { getJson } from "../common/server.js";
import { topicButton } from "./topic.js";
import { inWiki } from "./wikis.js";

const pane = new Pane(part("compare"));

export const clearComparison = () => pane.clear();

export function startCompare() {
  onSubmit(part("compare-form"), () => {
    const terms = inWiki({
      first: field("first").value,
      second: field("second").value,
      as_titles: String(field("as-titles").checked),
    });
    void pane.load((signal) => getJson("compare", terms, signal), show);
  });
}

/** @param {Comparison} comparison */
function show({ first, second, relatedness, shared_in_links, connections }) {
  part("comparison").replaceChildren(
    buildElement("p", { class: "compared" }, topicButton(first), " and ", topicButton(second)),
    meter(relatedness, `${percent(relatedness)} related`),
    hint(`Both are linked from ${count(shared_in_links, "article")}.`),
    ...titled("What connects them", connections.map(topicButton), chips),
  );
}
