// The extension's own popup, on every link made by `buildLink`.

/* global PopupTriggers, SummaryPopup, plainTargetOf */

import { loadMessages, message } from "../common/messages.js";
import { addressOf, call, getJson } from "../common/server.js";
import { currentWiki, inWiki } from "./wikis.js";

let css = "";

export async function loadPopupFiles() {
  const style = call("/extension/common/popup.css").then((reply) => reply.text());
  [css] = await Promise.all([style, loadMessages()]);
}

export function startPopups() {
  const popup = new SummaryPopup({
    css,
    message: (name) => message(name, currentWiki()),
    wikiOf: currentWiki,
    loadSummary: (title) => getJson("summary", inWiki({ title })),
    loadPicture: async (title) => (await call(addressOf("picture", inWiki({ title })))).blob(),
  });
  // A click in the story asks why the link was made, so it does not pin the popup.
  new PopupTriggers(popup, (event) => (isClickInStory(event) ? null : plainTargetOf(event)));
  addEventListener("hashchange", () => popup.close());
  return popup;
}

/** @param {Event} event */
const isClickInStory = ({ type, target }) =>
  type === "click" && target instanceof Element && target.closest("#story");
