/* global askPage, isBackendPage, loadSettings */
/* exported openTopics, storyFor */

// A story reaches the workbench from its own tab, never through an address or storage. Only the two
// tabs' numbers are kept, since this worker may stop while the reader signs in to the workbench.

/** @param {number | undefined} workbenchTabId */
function handoverKey(workbenchTabId) {
  return `story-for-${workbenchTabId}`;
}

/** @param {number} storyTabId */
async function openTopics(storyTabId) {
  const url = `${(await loadSettings()).backend}/#topics`;
  const { windowId, index } = await chrome.tabs.get(storyTabId);
  // The lock holds back a workbench that asks before its number is stored.
  await navigator.locks.request("handover", async () => {
    const { id } = await chrome.tabs.create({ url, windowId, index: index + 1 });
    await chrome.storage.session.set({ [handoverKey(id)]: storyTabId });
  });
}

/**
 * Gives a story once, and only to the backend's page in the tab that was opened for it.
 * @param {chrome.runtime.MessageSender} sender
 * @returns {Promise<Story | null>}
 */
async function storyFor({ tab, url }) {
  if (!url || !isBackendPage(await loadSettings(), url)) return null;
  const key = handoverKey(tab?.id);
  const stored = await navigator.locks.request("handover", () => chrome.storage.session.get(key));
  await chrome.storage.session.remove(key);
  return typeof stored[key] === "number" ? askPage(stored[key], "story", {}) : null;
}
