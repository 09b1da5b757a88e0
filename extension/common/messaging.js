/* exported Failure, askBackground, askPage, answerRequests */

/** An error that keeps its code on the way from one context to another. */
class Failure extends Error {
  /**
   * @param {BackendTrouble | "refused"} code
   * @param {string} message
   * @param {number} retryAfter The seconds that a busy backend asks for.
   */
  constructor(code, message, retryAfter = 0) {
    super(message);
    this.code = code;
    this.retryAfter = retryAfter;
  }
}

/** @param {Promise<any>} sent */
async function unwrapReply(sent) {
  const { value, error } = await sent;
  if (error) throw new Failure(error.code, error.message, error.retryAfter);
  return value;
}

/**
 * @template {keyof BackgroundRequests} Type
 * @param {Type} type
 * @param {RequestOf<BackgroundRequests[Type]>} request
 * @returns {Promise<ReplyOf<BackgroundRequests[Type]>>}
 */
async function askBackground(type, request) {
  return unwrapReply(chrome.runtime.sendMessage({ type, request }));
}

/**
 * @template {keyof PageRequests} Type
 * @param {number} tabId
 * @param {Type} type
 * @param {RequestOf<PageRequests[Type]>} request
 * @param {number} frameId By default, the top frame's.
 * @returns {Promise<ReplyOf<PageRequests[Type]> | null>} Null where the tab has no content script.
 */
function askPage(tabId, type, request, frameId = 0) {
  return unwrapReply(chrome.tabs.sendMessage(tabId, { type, request }, { frameId })).catch(
    () => null,
  );
}

/**
 * @param {Handlers<ContentRequests & FrameRequests> | Handlers<OwnPageRequests> | Handlers<PageRequests>} handlers
 * @param {(sender: chrome.runtime.MessageSender) => boolean} mayAsk
 */
function answerRequests(handlers, mayAsk = () => true) {
  const byType = new Map(Object.entries(handlers));
  chrome.runtime.onMessage.addListener(({ type, request }, sender, reply) => {
    const handle = /** @type {Function | undefined} */ (byType.get(type));
    if (!handle || !mayAsk(sender)) return false;
    new Promise((resolve) => resolve(handle(request, sender))).then(
      (value) => reply({ value }),
      ({ code = "backendFailed", message, retryAfter }) =>
        reply({ error: { code, message, retryAfter } }),
    );
    return true;
  });
}
