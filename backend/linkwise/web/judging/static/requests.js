// Requests that change something go one at a time, in the order that the judge made them.

import { part } from "../../static/common/elements.js";

/** @type {Promise<unknown>} */
let last = Promise.resolve();

/**
 * @param {() => Promise<void>} action
 * @param {string} [failure] What it means to the judge if it fails.
 */
export function inTurn(action, failure = "") {
  last = last.then(action).catch((/** @type {Error} */ error) => {
    const trouble = part("trouble");
    part("status").textContent = "";
    // The news that an answer was lost stays, whatever else fails after it.
    if (failure || !trouble.textContent) trouble.textContent = `${failure} ${error.message}`.trim();
  });
}

/** @param {string} news Of something that went well, which ends any trouble. */
export function announce(news) {
  part("trouble").textContent = "";
  part("status").textContent = news;
}

export function ignorePress() {
  part("status").textContent = "A quick second press was ignored";
}
