/* global buildButton, buildElement, byId, translate */
/* exported showResult, listItem, showList */

// The parts that the sections of the options page are made of.

/**
 * @param {string} id
 * @param {string} text
 * @param {boolean} isGood
 */
function showResult(id, text, isGood) {
  byId(id).textContent = text;
  byId(id).classList.toggle("trouble", !isGood);
}

/**
 * @param {string} name
 * @param {() => unknown} remove
 * @param {...HTMLElement} details
 */
function listItem(name, remove, ...details) {
  const attributes = { class: "quiet", "aria-label": translate("optionsRemoveName", name) };
  const button = buildButton(translate("optionsRemove"), remove, attributes);
  const label = buildElement("span", { class: "wide" }, buildElement("bdi", {}, name));
  return buildElement("li", { class: "row" }, label, ...details, button);
}

/**
 * Fill a list, and keep the keyboard's place in it.
 * @param {string} id
 * @param {HTMLElement[]} items
 */
function showList(id, items) {
  const list = byId(id);
  const controls = () =>
    /** @type {HTMLElement[]} */ (Array.from(list.querySelectorAll("input, button")));
  const place = controls().findIndex((control) => control === document.activeElement);
  list.replaceChildren(...items);
  if (place >= 0) (controls()[place] ?? controls().at(-1) ?? list).focus();
}
