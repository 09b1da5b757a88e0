/* global parseSite */
/* exported mutedTitles, parseBackend, parseSettings, loadSettings, watchSettings */

const SETTINGS_VERSION = 3;
const DEFAULT_BACKEND = "http://127.0.0.1:8573";

/**
 * @param {unknown} typed
 * @returns {string | null} The address with no closing slash, or null where it is none.
 */
function parseBackend(typed) {
  if (typeof typed !== "string") return null;
  const url = URL.parse(typed.includes("://") ? typed : `http://${typed.trim()}`);
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password) return null;
  return parseSite(typed) && url.origin + url.pathname.replace(/\/+$/, "");
}

/**
 * Each topic once. Version 1 knew one wiki, and stored bare titles.
 * @param {unknown} stored
 * @returns {WikiTitle[]}
 */
function parseMuted(stored) {
  const topics = (Array.isArray(stored) ? stored : [])
    .map((topic) => (typeof topic === "string" ? { wiki: "", title: topic } : topic))
    .filter((topic) => typeof topic?.wiki === "string" && typeof topic.title === "string")
    .filter(({ title }) => title)
    .map(({ wiki, title }) => ({ wiki, title }));
  return [...new Map(topics.map((topic) => [JSON.stringify(topic), topic])).values()];
}

/**
 * @param {WikiTitle[]} muted
 * @param {string} wiki
 */
function mutedTitles(muted, wiki) {
  return muted.filter((topic) => topic.wiki === wiki || !topic.wiki).map(({ title }) => title);
}

/**
 * Make whole settings of whatever was stored. A damaged field falls back alone, and fields that
 * a later version wrote are kept.
 * @param {unknown} value
 * @returns {Settings}
 */
function parseSettings(value) {
  /** @type {(value: unknown) => Record<string, unknown>} */
  const fieldsOf = (value) => (typeof value === "object" ? { ...value } : {});
  /** @type {<const T>(value: unknown, choices: T[]) => T} */
  const oneOf = (value, choices) => choices.find((choice) => choice === value) ?? choices[0];
  /** @type {(value: unknown) => SiteRules} */
  const rulesOf = (value) =>
    Object.fromEntries(
      Object.entries(fieldsOf(value)).flatMap(([name, on]) => {
        const site = parseSite(name);
        return site && typeof on === "boolean" ? [[site, on]] : [];
      }),
    );
  const stored = fieldsOf(value);
  return {
    ...stored,
    version: Math.max(SETTINGS_VERSION, typeof stored.version === "number" ? stored.version : 0),
    enabled: stored.enabled !== false,
    backend: parseBackend(stored.backend) ?? DEFAULT_BACKEND,
    scope: oneOf(stored.scope, ["all", "chosen"]),
    density: oneOf(stored.density, ["normal", "fewer", "more"]),
    linkStyle: oneOf(stored.linkStyle, ["dotted", "solid", "tinted"]),
    linksWellKnown: stored.linksWellKnown === true,
    showsPictures: stored.showsPictures === true,
    learns: stored.learns === true,
    sites: rulesOf(stored.sites),
    remoteSites: rulesOf(stored.remoteSites),
    muted: parseMuted(stored.muted),
  };
}

async function loadSettings() {
  return parseSettings((await chrome.storage.local.get("settings")).settings);
}

/** @param {(settings: Settings) => unknown} use Called now, and after every change. */
function watchSettings(use) {
  chrome.storage.local.onChanged.addListener(
    ({ settings }) => settings && use(parseSettings(settings.newValue)),
  );
  void loadSettings().then(use);
}
