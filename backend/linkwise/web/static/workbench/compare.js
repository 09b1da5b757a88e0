// Explore: how related two terms or topics are.

/* global buildElement, onSubmit */
/** @import {Comparison} from "./types.js" */

import { chips, field, hint, part, titled } from "../common/elements.js";
import { count, meter, percent } from "../common/figures.js";
import { Pane } from "../common/pane.js";
import { getJson } from "../common/server.js";
import { topicButton } from "./topic.js";
import { follow, goTo } from "./views.js";
import { inWiki } from "./wikis.js";

const pane = new Pane(part("compare"));

export function startCompare() {
  follow(["first", "second", "as_titles"], ({ first = "", second = "", as_titles }) => {
    field("first").value = first;
    field("second").value = second;
    field("as-titles").checked = Boolean(as_titles);
    if (!first || !second) return pane.clear();
    const terms = inWiki({ first, second, as_titles: String(Boolean(as_titles)) });
    return pane.load((signal) => getJson("compare", terms, signal), show);
  });
  onSubmit(part("compare-form"), () =>
    goTo({
      first: field("first").value,
      second: field("second").value,
      as_titles: field("as-titles").checked ? "true" : "",
    }),
  );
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
