/* global isOnThisMachine, loadSettings, parseSettings */
/* exported changeSettings, nameMutedWiki */

/**
 * @param {Settings} settings
 * @param {SettingsChange} change
 * @returns {Settings}
 */
function applyChange(settings, { sites, siteLists, mute = [], unmute = [], ...preferences }) {
  const next = parseSettings({ ...settings, ...preferences });
  // Consent to send a site's text to one machine is not consent for the next.
  const isRemote = !isOnThisMachine(next.backend);
  if (isRemote && next.backend !== settings.backend) next.remoteSites = {};
  const keyOf = (/** @type {WikiTitle} */ { wiki, title }) => `${wiki}:${title}`;
  const unmuted = new Set(unmute.map(keyOf));
  return parseSettings({
    ...next,
    sites: { ...next.sites, ...siteLists?.sites, ...(!isRemote && sites) },
    remoteSites: { ...next.remoteSites, ...siteLists?.remoteSites, ...(isRemote && sites) },
    muted: [...next.muted, ...mute].filter((topic) => !unmuted.has(keyOf(topic))),
  });
}

/**
 * The only writer of settings. The lock puts changes that arrive together in a row.
 * @param {SettingsChange} change
 */
async function changeSettings(change) {
  await navigator.locks.request("settings", async () => {
    await chrome.storage.local.set({ settings: applyChange(await loadSettings(), change) });
  });
}

/**
 * Topics that were muted while a backend held a single wiki belong to its first one.
 * @param {string} wiki
 */
async function nameMutedWiki(wiki) {
  const unnamed = (await loadSettings()).muted.filter((topic) => !topic.wiki);
  if (!unnamed.length) return;
  await changeSettings({ unmute: unnamed, mute: unnamed.map(({ title }) => ({ wiki, title })) });
}
