// The extension's messages, so that the pages word a summary as its popup does.

import { call } from "./server.js";

/** @type {Record<string, {message: string}>} */
let messages;

export async function loadMessages() {
  messages ??= await (await call("/extension/_locales/en/messages.json")).json();
}

/**
 * @param {string} name
 * @param {WikiLabel} wiki
 */
export const message = (name, wiki) => messages[name].message.split("{wiki}").join(wiki.name);
