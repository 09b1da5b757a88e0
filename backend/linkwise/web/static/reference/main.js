// The API reference: every operation of the server's own OpenAPI description.

/* global buildElement */
/** @import {Operation, Part} from "./contract.js" */

import { list, part, titled } from "../common/elements.js";
import { Pane } from "../common/pane.js";
import { getJson } from "../common/server.js";
import { operationsOf } from "./contract.js";
import { fieldsOf, parametersOf, prose } from "./fields.js";
import { trialOf } from "./trial.js";

/** @param {string} [text] */
const paragraphs = (text = "") =>
  text
    .split("\n")
    .filter(Boolean)
    .map((line) => buildElement("p", {}, ...prose(line)));

/** @param {Operation} operation */
const route = ({ method, path }) => [
  buildElement("span", { class: "method" }, method),
  " ",
  buildElement("code", {}, path),
];

/** @param {Part} message A request body or a response. */
function describeMessage({ content = {} }) {
  const schema = Object.values(content).find((media) => media.schema)?.schema ?? {};
  return [
    buildElement("p", { class: "hint" }, Object.keys(content).join(", ")),
    ...paragraphs(schema.description),
    ...fieldsOf(schema),
  ];
}

/** @param {[status: string, response: Part]} entry */
const describeResponse = ([status, response]) =>
  buildElement(
    "details",
    {},
    buildElement("summary", {}, `${status}: `, ...prose(response.description)),
    ...describeMessage(response),
  );

/** @param {Operation} operation */
function describeOperation(operation) {
  const { id, summary, description, parameters, requestBody, responses } = operation;
  /** @param {Node[]} nodes */
  const together = (nodes) => buildElement("div", {}, ...nodes);
  const manual = together([
    buildElement("p", { class: "title" }, summary),
    ...paragraphs(description),
    ...titled("Parameters", parameters, parametersOf),
    ...titled("Body", requestBody ? describeMessage(requestBody) : [], together),
    ...titled("Replies", Object.entries(responses).map(describeResponse), together),
  ]);
  return buildElement(
    "section",
    { id, class: "pane" },
    buildElement("div", { class: "bar" }, buildElement("h2", {}, ...route(operation))),
    buildElement("div", { class: "content operation" }, manual, trialOf(operation)),
  );
}

/** @param {Part} contract */
function show(contract) {
  const groups = Map.groupBy(operationsOf(contract), ({ group }) => group);
  part("operations").append(
    buildElement(
      "div",
      {},
      buildElement("h2", { class: "title" }, "HTTP API"),
      ...paragraphs(contract.info.description),
    ),
  );
  for (const [group, operations] of groups) {
    const links = operations.map((one) => buildElement("a", { href: `#${one.id}` }, ...route(one)));
    part("contents").append(buildElement("h2", { class: "label" }, group), list(links, "plain"));
    part("operations").append(...operations.map(describeOperation));
  }
  document.getElementById(location.hash.slice(1))?.scrollIntoView();
}

void new Pane(part("reference")).load(() => getJson("openapi.json"), show);
