// The small pieces that the pages are made of.

/* global buildElement */

/** @typedef {Node | string} Content */

/** @param {string} id */
export const part = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} id Of an input, a text area or a select. */
export const field = (id) => /** @type {HTMLInputElement} */ (part(id));

/**
 * @param {string} label
 * @param {() => unknown} act
 * @param {Record<string, string>} [attributes]
 */
export function button(label, act, attributes = {}) {
  const element = buildElement("button", { type: "button", ...attributes }, label);
  element.addEventListener("click", () => act());
  return element;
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

/**
 * A heading with its content, or nothing if there are no items.
 * @template Item
 * @param {string} heading
 * @param {Item[]} items
 * @param {(items: Item[]) => Node} draw
 */
export const titled = (heading, items, draw) =>
  items.length ? [buildElement("h3", { class: "label" }, heading), draw(items)] : [];
