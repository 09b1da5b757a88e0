// The extension's own popup, on every link made by `buildLink`.

/* global PopupTriggers, SummaryPopup, plainTargetOf */

import { addressOf, call, getJson } from "../common/server.js";
import { currentWiki, inWiki } from "./wikis.js";

let css = "";
/** @type {Record<string, {message: string}>} */
let messages = {};

export async function loadPopupFiles() {
  [css, messages] = await Promise.all([
    call("/extension/common/popup.css").then((reply) => reply.text()),
    call("/extension/_locales/en/messages.json").then((reply) => reply.json()),
  ]);
}

/** @param {string} name Of one of the extension's messages. */
export const message = (name) => messages[name].message.split("{wiki}").join(currentWiki().name);

export function startPopups() {
  const popup = new SummaryPopup({
    css,
    message,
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
