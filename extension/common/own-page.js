/* global translate */
/* exported byId */

// What the toolbar, the options and the first-run page have in common.

for (const element of Array.from(document.querySelectorAll("[data-message]"))) {
  element.textContent = translate(element.getAttribute("data-message") ?? "");
}
document.documentElement.lang = translate("language");

/**
 * @template {HTMLElement} [T=HTMLElement]
 * @param {string} id
 * @param {new () => T} [type]
 * @returns {T}
 */
function byId(id, type) {
  const element = document.getElementById(id);
  if (!(element instanceof (type ?? HTMLElement))) throw new TypeError(`No such element: ${id}`);
  return /** @type {T} */ (element);
}
