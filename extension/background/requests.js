/* exported TRACELESS, secondsToWait, base64Of */

// What requests to the backend and to Wikipedia have in common.

const DEFAULT_RETRY_SECONDS = 30;
const LONGEST_RETRY_SECONDS = 3600;

/** @type {RequestInit} */
const TRACELESS = {
  credentials: "omit",
  referrerPolicy: "no-referrer",
  // The disk cache would be a record of the popups that were opened.
  cache: "no-store",
};

/** @param {Response} response One that says "too many requests". */
function secondsToWait({ headers }) {
  const seconds = parseInt(headers.get("Retry-After") ?? "");
  return Math.min(seconds > 0 ? seconds : DEFAULT_RETRY_SECONDS, LONGEST_RETRY_SECONDS);
}

/** @param {Response} response */
async function base64Of(response) {
  const bytes = new Uint8Array(await response.arrayBuffer());
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}
