// How buttons are pressed: by the key in their aria-keyshortcuts, and once for a double click.

import { field } from "../../static/common/elements.js";
import { ignorePress } from "./requests.js";

export function listenForKeys() {
  addEventListener("keydown", (event) => {
    const target = /** @type {Element} */ (event.target);
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    // A browser that does not know :open skips it within :is().
    if (target.matches('input[type="text"], select:is(:open)')) return;
    const isArrow = event.key.startsWith("Arrow");
    if (isArrow ? target.matches("#text, #article, select") : !field("shortcuts").checked) return;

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

/** The second click would land on whatever the first one brought up. */
export function ignoreDoubleClicks() {
  /** @param {MouseEvent} event */
  const ignore = (event) => {
    const target = /** @type {Element} */ (event.target);
    if (event.detail < 2 || !target.closest('button:not([aria-keyshortcuts^="Arrow"])')) return;
    event.preventDefault();
    event.stopPropagation();
    ignorePress();
  };
  addEventListener("click", ignore, { capture: true });
}

/**
 * Where the layout has no Latin letter or digit on a key, its place on the keyboard counts.
 * @param {KeyboardEvent} event
 */
const keyOf = ({ key, code }) =>
  /^[a-z\d]$/i.test(key) ? key.toUpperCase() : code.replace(/^(Key|Digit)/, "");
