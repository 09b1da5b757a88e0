// The small pieces that the pages are made of.

/* global buildElement */

/** @typedef {Node | string} Content */

/** @param {string} id */
export const part = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} id Of an input, a text area or a select. */
export const field = (id) => /** @type {HTMLInputElement} */ (part(id));

/**
 * Of the elements that list names in an attribute, show those that have this one.
 * @param {string} attribute
 * @param {string} name
 */
export function showOnly(attribute, name) {
  for (const element of document.querySelectorAll(`[${attribute}]`)) {
    element.toggleAttribute("hidden", !element.matches(`[${attribute}~="${name}"]`));
  }
}

/** @param {...Content} content */
export const hint = (...content) => buildElement("p", { class: "hint" }, ...content);

/**
 * @param {string[]} headings
 * @param {Content[][]} rows The first cell of each names it.
 * @param {string} [kind] A class name.
 */
export function table(headings, rows, kind = "figures") {
  const head = headings.map((heading) => buildElement("th", { scope: "col" }, heading));
  const body = rows.map(([name, ...cells]) =>
    buildElement(
      "tr",
      {},
      buildElement("th", { scope: "row" }, name),
      ...cells.map((cell) => buildElement("td", {}, cell)),
    ),
  );
  return buildElement(
    "table",
    { class: kind },
    buildElement("thead", {}, buildElement("tr", {}, ...head)),
    buildElement("tbody", {}, ...body),
  );
}

/**
 * @param {Content[]} items
 * @param {string} kind A class name.
 */
export const list = (items, kind) =>
  buildElement("ul", { class: kind }, ...items.map((item) => buildElement("li", {}, item)));

/** @param {Content[]} items */
export const chips = (items) => list(items, "chips");

/**
 * A heading with its content, or nothing if there are no items.
 * @template Item
 * @param {string} heading
 * @param {Item[]} items
 * @param {(items: Item[]) => Node} draw
 */
export const titled = (heading, items, draw) =>
  items.length ? [buildElement("h3", { class: "label" }, heading), draw(items)] : [];
