// Shows the minimum time that is left. The server enforces it.

import { part } from "../../static/common/elements.js";

let ticking = 0;

/** @param {number} seconds */
export function countDown(seconds) {
  const end = performance.now() + 1000 * seconds;
  const tick = () => {
    const left = end - performance.now();
    part("wait").textContent = left > 0 ? `Take at least ${Math.ceil(left / 1000)} s more` : "";
    for (const button of document.querySelectorAll(".controls button, #verdict button")) {
      button.ariaDisabled = left > 0 ? "true" : null;
    }
    if (left > 0) ticking = window.setTimeout(tick, (left % 1000) + 1);
  };
  clearTimeout(ticking);
  tick();
}
