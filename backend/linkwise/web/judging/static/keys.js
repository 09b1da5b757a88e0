// A key presses the visible button that names it in aria-keyshortcuts.

import { field } from "../../static/common/elements.js";

export function listenForKeys() {
  addEventListener("keydown", (event) => {
    const target = /** @type {Element} */ (event.target);
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (target.matches('input[type="text"], select')) return;
    const isArrow = event.key.startsWith("Arrow");
    if (isArrow ? target.matches("#text, #article") : !field("shortcuts").checked) return;

    const key = keyOf(event);
    const button = [...document.querySelectorAll("button")].find(
      (button) => button.getAttribute("aria-keyshortcuts") === key && button.checkVisibility(),
    );
    if (!button) return;
    event.preventDefault();
    // A key that is held down must not answer for links that the judge never saw.
    if (isArrow || !event.repeat) button.click();
  });
}

/**
 * Where the layout has no Latin letter or digit on a key, its place on the keyboard counts.
 * @param {KeyboardEvent} event
 */
const keyOf = ({ key, code }) =>
  /^[a-z\d]$/i.test(key) ? key.toUpperCase() : code.replace(/^(Key|Digit)/, "");
