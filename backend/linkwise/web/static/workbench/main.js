// Starts the workbench, and passes each change on to the views that depend on it.

import { part } from "../common/elements.js";
import { Pane } from "../common/pane.js";
import { getJson } from "../common/server.js";
import { annotate, resetDensity, startAnnotate } from "./annotate.js";
import { startCompare } from "./compare.js";
import { loadPopupFiles, startPopups } from "./popups.js";
import { startSearch } from "./search.js";
import { setText, startSource, useSample } from "./source.js";
import { startTopic } from "./topic.js";
import { findTopics, startTopics } from "./topics.js";
import { currentView, showView, startViews, whenShown } from "./views.js";
import { chooseWiki, startWikis } from "./wikis.js";

/** @param {number} [pause] */
function followText(pause) {
  whenShown("annotate", () => annotate(pause));
  whenShown("topics", () => findTopics(pause));
}

function followWiki() {
  resetDensity();
  followText();
}

/** @param {MessageEvent} event */
function receiveStory({ source, data }) {
  if (source !== window || data?.linkwise !== "story" || typeof data.text !== "string") return;
  showView("topics");
  chooseWiki(data.wiki);
  setText(data.text);
}

new Pane(part("workbench")).load(
  () => Promise.all([getJson("health"), loadPopupFiles()]),
  ([health]) => {
    startWikis(health, followWiki);
    startSource(followText);
    startAnnotate(startPopups());
    startTopics();
    startSearch();
    startTopic();
    startCompare();
    startViews();
    // The extension opens the topics, and is about to send a story of its own.
    if (currentView() !== "topics") void useSample();
    addEventListener("message", receiveStory);
    document.documentElement.dataset.workbench = "ready";
  },
);
