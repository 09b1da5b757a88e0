/* global TRACELESS, base64Of, permissionFor, secondsToWait */
/* exported mayAsk, withWikipedia, wikipediaPicture */

// Wikimedia allows a browser twenty times the requests of a program that gives no contact address.
// So a backend on this machine only says where to ask, if anywhere, and the extension asks.

const WIKIPEDIA_TIMEOUT_MS = 8000;
/** A paragraph that is here already waits no longer than this to learn of its picture. */
const PICTURE_PATIENCE_MS = 1000;
const REMEMBERED_SUMMARIES = 200;

/** @typedef {{source: string, width: number, height: number}} Thumbnail */
/** @typedef {{summary: Partial<Summary>, thumbnail?: Thumbnail}} WikipediaReply */

/** @type {Map<string, WikipediaReply>} By address, oldest first. */
const wikipediaReplies = new Map();
/** The time before which Wikipedia has asked not to be asked. */
let wikipediaRestsUntil = 0;

/**
 * A request to a host that the extension has no permission for would carry the extension's origin,
 * which may be unique to this reader.
 * @param {Upstream} upstream
 */
function mayAsk({ summary_url: url, picture_hosts: hosts }) {
  return chrome.permissions.contains(permissionFor(url, ...hosts));
}

/**
 * Complete what the backend knows of a topic.
 * @param {Summary} known
 * @param {Upstream} upstream
 * @returns {Promise<Summary>}
 */
async function withWikipedia(known, upstream) {
  const patience = known.extract ? PICTURE_PATIENCE_MS : WIKIPEDIA_TIMEOUT_MS;
  const { summary, thumbnail } = await askWikipedia(upstream, patience);
  const picture = thumbnail ? { width: thumbnail.width, height: thumbnail.height } : null;
  return { ...known, ...(!known.extract && summary), picture };
}

/**
 * @param {Upstream} upstream
 * @returns {Promise<string>} In base64.
 */
async function wikipediaPicture(upstream) {
  const { thumbnail } = await askWikipedia(upstream, WIKIPEDIA_TIMEOUT_MS);
  const signal = AbortSignal.timeout(WIKIPEDIA_TIMEOUT_MS);
  const response = thumbnail && (await fetch(thumbnail.source, { ...TRACELESS, signal }));
  if (!response?.ok) throw new Error("Wikipedia did not send the picture.");
  return base64Of(response);
}

/**
 * @param {Upstream} upstream
 * @param {number} patience In milliseconds.
 * @returns {Promise<WikipediaReply>}
 */
async function askWikipedia({ summary_url: url, picture_hosts: hosts }, patience) {
  const remembered = wikipediaReplies.get(url);
  if (remembered) return remembered;
  if (Date.now() < wikipediaRestsUntil) return busyReply();
  try {
    const response = await fetch(url, {
      ...TRACELESS,
      signal: AbortSignal.timeout(patience),
      // How Wikimedia asks scripts in a browser to name themselves.
      headers: { "Api-User-Agent": `Linkwise/${chrome.runtime.getManifest().version}` },
    });
    if (response.ok) return rememberReply(url, readSummary(await response.json(), hosts));
    if (response.status === 404) return { summary: { source: "missing", reason: "none" } };
    if (response.status === 429) {
      wikipediaRestsUntil = Date.now() + 1000 * secondsToWait(response);
      return busyReply();
    }
  } catch {
    // No answer, or one that is no summary: the reader is told the same as for a server's error.
  }
  return { summary: { reason: "unreachable" } };
}

/** @returns {WikipediaReply} */
function busyReply() {
  const seconds = Math.ceil((wikipediaRestsUntil - Date.now()) / 1000);
  return { summary: { reason: "busy", retry_after: seconds } };
}

/**
 * @param {{extract?: string, description?: string, thumbnail?: Thumbnail}} reply
 * @param {string[]} pictureHosts
 * @returns {WikipediaReply}
 */
function readSummary({ extract, description, thumbnail }, pictureHosts) {
  return {
    summary: {
      source: "wikipedia",
      reason: extract ? null : "none",
      extract: extract || null,
      ...(description && { description }),
    },
    ...(pictureHosts.some((host) => thumbnail?.source.startsWith(host)) && { thumbnail }),
  };
}

/**
 * @param {string} url
 * @param {WikipediaReply} reply
 */
function rememberReply(url, reply) {
  const [oldest] = wikipediaReplies.keys();
  if (wikipediaReplies.size >= REMEMBERED_SUMMARIES) wikipediaReplies.delete(oldest);
  wikipediaReplies.set(url, reply);
  return reply;
}
