// Draws the fields of a request or a reply.

/* global buildElement */
/** @import {Part} from "./contract.js" */

import { typeOf } from "./contract.js";

/** @type {[key: string, describe: (value: string) => string][]} */
const LIMITS = [
  ["default", (value) => `default ${value}`],
  ["minimum", (value) => `from ${value}`],
  ["maximum", (value) => `up to ${value}`],
  ["maxLength", (value) => `up to ${value} characters`],
  ["maxItems", (value) => `up to ${value} items`],
];

/**
 * Descriptions use no Markdown but backticks.
 * @param {string} text
 */
export function prose(text) {
  const pieces = text.split("`");
  return pieces.map((piece, index) => (index % 2 ? buildElement("code", {}, piece) : piece));
}

/**
 * @param {Part} schema
 * @returns {HTMLElement[]} A list, or nothing if the schema has no fields.
 */
export function fieldsOf(schema) {
  const { properties, required = [], oneOf, anyOf } = schema.items ?? schema;
  if (!properties) return (oneOf ?? anyOf ?? []).flatMap(fieldsOf);
  /** @type {string[]} */
  const alternatives = (oneOf ?? []).flatMap((/** @type {Part} */ one) => one.required ?? []);
  const items = Object.entries(properties).map(([name, field]) => {
    const others = alternatives.filter((other) => other !== name);
    const choice = alternatives.includes(name) ? `required without ${others.join(" or ")}` : "";
    return describeField(name, field, required.includes(name) ? "required" : choice);
  });
  return [buildElement("ul", { class: "fields" }, ...items)];
}

/** @param {Part[]} parameters */
export function parametersOf(parameters) {
  const items = parameters.map(({ name, description, required, schema }) =>
    describeField(name, { description, ...schema }, required ? "required" : ""),
  );
  return buildElement("ul", { class: "fields" }, ...items);
}

/**
 * @param {string} name
 * @param {Part} schema
 * @param {string} need
 */
function describeField(name, schema, need) {
  const limits = LIMITS.filter(([key]) => key in schema).map(([key, describe]) =>
    describe(JSON.stringify(schema[key])),
  );
  return buildElement(
    "li",
    {},
    buildElement("code", { class: "name" }, name),
    " ",
    buildElement("span", { class: "hint" }, [typeOf(schema), ...limits].join(" · ")),
    " ",
    need !== "" && buildElement("span", { class: "need" }, need),
    schema.description ? buildElement("p", {}, ...prose(schema.description)) : null,
    ...fieldsOf(schema),
  );
}
