// The Annotate view: the document with its links.

/* global buildElement */
/** @import {LinkedDocument} from "./types.js" */

import { field, part } from "../common/elements.js";
import { count, percent } from "../common/figures.js";
import { Pane, TYPING_PAUSE_MS } from "../common/pane.js";
import { postJson } from "../common/server.js";
import { offerOutputs, startExport } from "./export.js";
import { paragraphsOf } from "./paragraphs.js";
import { documentFields, documentFormat, hasDocument } from "./source.js";
import { drawStory } from "./story.js";
import { explainLinks, startWhy } from "./why.js";
import { currentWiki } from "./wikis.js";

const pane = new Pane(part("linked"));
const slider = field("density");
const taste = field("taste");

/** The slider's right end is the lowest threshold. */
const threshold = () => (100 - slider.valueAsNumber) / 100;
/** @param {number} threshold */
const sliderValue = (threshold) => String(Math.round(100 - threshold * 100));

/** @param {number} [pause] */
export function annotate(pause) {
  slider.ariaValueText = `Scores of ${percent(threshold())} or more`;
  offerOutputs(documentFormat());
  if (!hasDocument()) {
    pane.clear();
    return showNothing();
  }
  const request = { explain: true, offsets: "utf-16" };
  return pane.load((signal) => link(request, signal), show, { pause, onFailure: showNothing });
}

export function resetDensity() {
  const thresholds = currentWiki().tastes[taste.value];
  slider.min = sliderValue(thresholds.fewer); // above it, most stories would get no link
  slider.value = sliderValue(thresholds.normal);
  part("densities").replaceChildren(
    ...Object.values(thresholds).map((tick) =>
      buildElement("option", { value: sliderValue(tick) }),
    ),
  );
}

/** @param {SummaryPopup} popup */
export function startAnnotate(popup) {
  resetDensity();
  startWhy(popup);
  slider.addEventListener("input", () => annotate(TYPING_PAUSE_MS));
  taste.addEventListener("change", () => {
    resetDensity();
    return annotate();
  });
  part("every-mention").addEventListener("change", () => annotate());
  startExport(link);
}

/**
 * @param {object} fields
 * @param {AbortSignal} [signal]
 */
async function link(fields, signal) {
  const options = {
    taste: taste.value,
    threshold: threshold(),
    every_mention: field("every-mention").checked,
  };
  return postJson("document", { ...(await documentFields()), ...options, ...fields }, signal);
}

/** @param {LinkedDocument} linked */
function show({ blocks, links }) {
  const isPlainText = documentFormat() === "text";
  part("story").lang = currentWiki().language;
  part("story").classList.toggle("plain", isPlainText);
  explainLinks(links, drawStory(paragraphsOf({ blocks, links }, isPlainText)), threshold());
  part("link-count").textContent = blocks.some(Boolean)
    ? `${count(links.length, "link")} scoring ${percent(threshold())} or more`
    : "This document has no prose to link.";
}

function showNothing() {
  explainLinks([], drawStory([]), threshold());
  part("link-count").textContent = "";
}
