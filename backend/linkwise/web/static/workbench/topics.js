// The Topics view: the document's main topics, as a ranked list and as a graph.

/* global buildElement, buildLink */
/** @import {TopicMap} from "./types.js" */

import { field, part, table } from "../common/elements.js";
import { count, meter, number } from "../common/figures.js";
import { Pane } from "../common/pane.js";
import { download, report } from "../common/saving.js";
import { post, postJson } from "../common/server.js";
import { TopicGraph } from "./graph.js";
import { documentFields, documentName, hasDocument } from "./source.js";
import { explore } from "./topic.js";
import { inWiki } from "./wikis.js";

const pane = new Pane(part("map"));
const graph = new TopicGraph(part("graph"), explore);

/** @param {number} [pause] */
export function findTopics(pause) {
  part("saved-graph").textContent = "";
  if (!hasDocument()) {
    pane.clear();
    return showNothing();
  }
  const request = async (/** @type {AbortSignal} */ signal) => (await ask({}, signal)).json();
  return pane.load(request, show, { pause, onFailure: showNothing });
}

export function startTopics() {
  showNothing();
  part("limit").addEventListener("change", () => findTopics());
  for (const format of ["svg", "graphml"]) {
    part(`save-${format}`).addEventListener("click", () => {
      const content = ask({ format }).then((reply) => reply.blob());
      return report(part("saved-graph"), download(content, `${documentName()}-topics.${format}`));
    });
  }
}

/**
 * @param {object} fields
 * @param {AbortSignal} [signal]
 */
async function ask(fields, signal) {
  const { blocks } = await postJson("document", await documentFields(), signal);
  return post("topics", inWiki({ blocks, limit: Number(field("limit").value), ...fields }), signal);
}

/** @param {TopicMap} map */
function show(map) {
  const { topics, relations } = map;
  if (!topics.length) {
    pane.clear();
    return showNothing("No topics were found in this text.");
  }
  const sizes = [count(topics.length, "topic"), count(relations.length, "relation")];
  part("topic-count").textContent = sizes.join(", ");
  part("ranked").hidden = false; // first, since it narrows the graph
  graph.draw(map);

  const rows = topics.map((topic) => [
    buildElement("bdi", {}, buildLink(topic, topic.title)),
    meter(topic.score / topics[0].score, topic.score.toFixed(2)),
    number(topic.mentions),
  ]);
  const ranking = table(["Topic", "Score", "Mentions"], rows, "figures ranking");
  Array.from(ranking.tBodies[0].rows).forEach((row, index) => graph.highlightFrom(row, index));
  part("ranking").replaceChildren(ranking);
}

function showNothing(reason = "") {
  part("topic-count").textContent = reason;
  part("ranked").hidden = true;
}
