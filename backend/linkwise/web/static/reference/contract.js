// Reads the OpenAPI description.

/** @typedef {Record<string, any>} Part Any object of the description, such as a schema. */

/**
 * @typedef {object} Operation
 * @property {string} id
 * @property {string} method
 * @property {string} path
 * @property {string} group
 * @property {string} summary
 * @property {string} [description]
 * @property {Part[]} parameters
 * @property {Part} [requestBody]
 * @property {Record<string, Part>} responses
 */

const METHODS = ["get", "post", "put", "patch", "delete"];

/**
 * @param {Part} contract
 * @returns {Operation[]} With no references left. No schema of ours contains itself.
 */
export function operationsOf(contract) {
  return Object.entries(inline(contract.paths, contract)).flatMap(([path, item]) =>
    METHODS.filter((method) => item[method]).map((method) => ({
      ...item[method],
      id: item[method].operationId ?? `${method}${path}`,
      method: method.toUpperCase(),
      path,
      group: item[method].tags?.[0] ?? "Routes",
      parameters: [...(item.parameters ?? []), ...(item[method].parameters ?? [])],
    })),
  );
}

/**
 * @param {Part} schema
 * @returns {string} Such as "list of string", or "number or null".
 */
export function typeOf(schema) {
  const values = schema.enum ?? ("const" in schema ? [schema.const] : null);
  if (values) {
    return values.map((/** @type {unknown} */ value) => JSON.stringify(value)).join(" | ");
  }
  if (schema.type === "array") return `list of ${typeOf(schema.items ?? {})}`;
  const types = schema.type ?? (schema.oneOf ?? schema.anyOf)?.map(typeOf) ?? "any";
  return [...new Set([types].flat())].join(" or ");
}

/**
 * @param {Part} holder A parameter or a media type.
 * @returns {unknown} Undefined if the description gives none.
 */
export function exampleOf({ example, examples, schema }) {
  return example ?? Object.values(examples ?? {})[0]?.value ?? schema?.examples?.[0];
}

/**
 * Replaces each `$ref` with what it names, and each `allOf` with the sum of its schemas.
 * @param {any} value
 * @param {Part} contract
 * @returns {any}
 */
function inline(value, contract) {
  if (Array.isArray(value)) return value.map((item) => inline(item, contract));
  if (!value || typeof value !== "object") return value;
  const { $ref, allOf = [], ...own } = value;
  const named = $ref ? [lookUp($ref, contract)] : [];
  const entries = Object.entries(own).map(([key, child]) => [key, inline(child, contract)]);
  return [...inline([...named, ...allOf], contract), Object.fromEntries(entries)].reduce(merge);
}

/**
 * @param {string} reference Such as "#/components/schemas/Link".
 * @param {Part} contract
 */
function lookUp(reference, contract) {
  const [, ...keys] = reference.split("/");
  const found = keys.reduce((part, key) => part?.[key], contract);
  if (!found) throw new Error(`The OpenAPI description names ${reference}, but lacks it.`);
  return found;
}

/**
 * @param {Part} first
 * @param {Part} second
 */
function merge(first, second) {
  const sum = { ...first, ...second };
  if (first.properties) sum.properties = { ...first.properties, ...second.properties };
  if (Array.isArray(first.required)) sum.required = first.required.concat(second.required ?? []);
  return sum;
}
