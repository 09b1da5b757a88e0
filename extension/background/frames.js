/* global askPage, linksFrame, loadSettings */
/* exported frameHandlers, linksSender */

// A page and its frames talk through here, since a site could read and forge `postMessage`.

/**
 * Whether the text of the page or frame that asks may go to the backend.
 * @param {Settings} settings
 * @param {chrome.runtime.MessageSender} sender
 */
function linksSender(settings, { url, frameId, tab }) {
  const pageUrl = frameId ? tab?.url : url;
  return Boolean(url && pageUrl && linksFrame(settings, pageUrl, url));
}

/**
 * Only the top frame may ask another one.
 * @template {"story" | "reveal" | "retry"} Type
 * @param {chrome.runtime.MessageSender} sender
 * @param {number} frameId
 * @param {Type} type
 * @param {RequestOf<PageRequests[Type]>} request
 */
async function askFrame({ tab, frameId: own }, frameId, type, request) {
  return tab?.id && own === 0 ? askPage(tab.id, type, request, frameId) : null;
}

/** @type {Handlers<FrameRequests>} */
const frameHandlers = {
  isFrameOn: async (_request, sender) => linksSender(await loadSettings(), sender),
  async admitFrame({ width, height }, { tab, frameId, url = "" }) {
    if (!tab?.id || !frameId) return "refused";
    return (await askPage(tab.id, "admitFrame", { width, height, frameId, url })) ?? "refused";
  },
  async noteFrame(status, { tab, frameId }) {
    if (tab?.id && frameId) await askPage(tab.id, "noteFrame", { frameId, status });
  },
  storyOfFrame: ({ frameId }, sender) => askFrame(sender, frameId, "story", {}),
  async revealInFrame({ frameId, topic }, sender) {
    await askFrame(sender, frameId, "reveal", topic);
  },
  async retryFrame({ frameId }, sender) {
    await askFrame(sender, frameId, "retry", { anyway: false });
  },
};
