// Keeps track of the link whose reasons are on show.

/* global buildElement */
/** @import {Link} from "./types.js" */

import { field, part } from "../common/elements.js";
import { number } from "../common/figures.js";
import { reasons } from "./reasons.js";

const panel = part("why");
/** @type {Link[]} */
let links = [];
/** @type {HTMLElement[]} */
let anchors = [];
let threshold = 0;
let selected = -1;

/**
 * @param {Link[]} newLinks
 * @param {HTMLElement[]} newAnchors Their elements in the story.
 * @param {number} newThreshold
 */
export function explainLinks(newLinks, newAnchors, newThreshold) {
  const before = links[selected];
  select(-1);
  [links, anchors, threshold] = [newLinks, newAnchors, newThreshold];
  const same = links.findIndex(
    ({ block, start, title }) =>
      block === before?.block && start === before.start && title === before.title,
  );
  const choices = [same, links.findIndex(isDecidedByContext), links.findIndex(isAmbiguous)];
  select(choices.find((index) => index >= 0) ?? 0);
}

/** @param {SummaryPopup} popup */
export function startWhy(popup) {
  part("story").addEventListener("click", (event) => {
    const index = anchors.indexOf(/** @type {HTMLElement} */ (event.target));
    if (index < 0 || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    popup.close();
    select(index);
    panel.classList.add("open");
    panel.focus({ preventScroll: true });
    reveal();
  });
  part("previous").addEventListener("click", () => step(-1));
  part("next").addEventListener("click", () => step(1));
  part("close-why").addEventListener("click", leave);
  panel.addEventListener("keydown", ({ key }) => key === "Escape" && leave());
  select(-1);
}

/**
 * Such a link shows best what disambiguation does.
 * @param {Link} link
 */
const isDecidedByContext = ({ explanation: { senses } }) =>
  senses.some(({ commonness }) => commonness > senses[0].commonness);

/** @param {Link} link */
const isAmbiguous = ({ explanation }) => explanation.senses.length > 1;

/** @param {number} index */
function select(index) {
  anchors[selected]?.removeAttribute("aria-current");
  selected = index;
  anchors[selected]?.setAttribute("aria-current", "true");
  const link = links[selected];
  panel.dataset.state = link ? "ready" : "empty";
  field("previous").disabled = field("next").disabled = links.length < 2;
  if (!link) return part("place").replaceChildren();
  part("place").replaceChildren(
    buildElement("span", { class: "unseen" }, `${link.title}, `),
    `${number(selected + 1)} of ${number(links.length)}`,
  );
  const wasUnfolded = panel.querySelector("details")?.open ?? false;
  part("reasons").replaceChildren(...reasons(link, threshold, wasUnfolded));
}

/** @param {number} by */
function step(by) {
  select((selected + by + links.length) % links.length);
  reveal();
}

const reveal = () => anchors[selected].scrollIntoView({ block: "nearest" });

function leave() {
  panel.classList.remove("open");
  anchors[selected]?.focus();
}
