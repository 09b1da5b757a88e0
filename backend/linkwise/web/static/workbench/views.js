// Which view is on show. Its name is all that the address ever holds.

import { part, showOnly } from "../common/elements.js";

const VIEWS = /** @type {const} */ (["annotate", "topics", "explore"]);
/** @typedef {typeof VIEWS[number]} View */

/** @type {Map<View, () => unknown>} */
const postponed = new Map();

export const currentView = () => VIEWS.find((view) => location.hash === `#${view}`) ?? VIEWS[0];

/** @param {View} view */
export function showView(view) {
  if (view !== currentView()) history.pushState(null, "", `#${view}`);
  drawView();
}

/**
 * A hidden view asks the server for nothing. Only its latest update is kept.
 * @param {View} view
 * @param {() => unknown} update
 */
export function whenShown(view, update) {
  postponed.set(view, update);
  if (view === currentView()) catchUp(view);
}

export function startViews() {
  addEventListener("hashchange", drawView);
  drawView();
}

function drawView() {
  const view = currentView();
  showOnly("data-views", view);
  for (const tab of part("views").querySelectorAll("a")) {
    tab.ariaCurrent = tab.hash === `#${view}` ? "page" : null;
    if (tab.ariaCurrent) document.title = `${tab.textContent} · Linkwise`;
  }
  catchUp(view);
}

/** @param {View} view */
function catchUp(view) {
  const update = postponed.get(view);
  postponed.delete(view);
  update?.();
}
