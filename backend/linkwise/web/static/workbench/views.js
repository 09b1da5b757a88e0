// The address's fragment says which view is on show, and what Explore has open, as in
// #explore?phrase=mercury&topic=Venus. The reader's document never goes there.

import { part, showOnly } from "../common/elements.js";

const VIEWS = /** @type {const} */ (["annotate", "topics", "explore"]);
/** @typedef {typeof VIEWS[number]} View */
/** @typedef {"wiki" | "phrase" | "topic" | "first" | "second" | "as_titles"} Parameter */
/** @typedef {Partial<Record<Parameter, string>>} Place What Explore has open. */

/** Its address keeps the place while another view is on show. */
const exploreTab = /** @type {HTMLAnchorElement} */ (part("explore-tab"));
/** @type {Map<View, () => unknown>} */
const postponed = new Map();
/** @type {((place: Place) => void)[]} */
const followers = [];
let isLastEntryDraft = false;

export const currentView = () =>
  VIEWS.find((view) => location.hash.split("?")[0] === `#${view}`) ?? VIEWS[0];

/** @returns {Place} */
const currentPlace = () =>
  Object.fromEntries(new URLSearchParams(exploreTab.hash.slice("#explore".length)));

/** @param {View} view */
export function showView(view) {
  if (view !== currentView()) history.pushState(null, "", `#${view}`);
  drawView();
}

/**
 * Open something in Explore, as a step that Back undoes.
 * @param {Place} changes An empty value closes that part.
 * @param {{isDraft?: boolean}} [how] A draft, such as half a word, gives way to the next step.
 */
export function goTo(changes, { isDraft = false } = {}) {
  const address = addressOf(changes);
  const step = isLastEntryDraft || address === location.hash ? "replaceState" : "pushState";
  history[step](null, "", address);
  isLastEntryDraft = isDraft;
  drawView();
}

/**
 * @param {Parameter[]} parameters
 * @param {(place: Place) => unknown} draw Called when one of those changes, or the wiki does.
 */
export function follow(parameters, draw) {
  let drawn = "";
  followers.push((place) => {
    const wanted = JSON.stringify([place.wiki, ...parameters.map((name) => place[name])]);
    if (wanted === drawn) return;
    drawn = wanted;
    draw(place);
  });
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

/**
 * Topics of one wiki mean nothing in another, so only the search stays open.
 * @param {string} wiki
 */
export function exploreIn(wiki) {
  const place = { wiki, topic: "", first: "", second: "", as_titles: "" };
  if (currentView() === "explore") goTo(place);
  else exploreTab.hash = addressOf(place);
}

export function startViews() {
  addEventListener("hashchange", () => {
    isLastEntryDraft = false;
    drawView();
  });
  drawView();
}

/** @param {Place} changes */
function addressOf(changes) {
  const parameters = Object.entries({ ...currentPlace(), ...changes }).filter(([, value]) => value);
  return parameters.length ? `#explore?${new URLSearchParams(parameters)}` : "#explore";
}

function drawView() {
  const view = currentView();
  showOnly("data-views", view);
  if (view === "explore") {
    exploreTab.hash = location.hash;
    for (const follower of followers) follower(currentPlace());
  }
  for (const tab of part("views").querySelectorAll("a")) {
    tab.ariaCurrent = tab.hash.startsWith(`#${view}`) ? "page" : null;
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
