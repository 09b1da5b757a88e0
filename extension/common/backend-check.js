/* global Failure, askBackground, byId, permissionFor, translate */
/* exported checkBackend, allowBackend, showCure */

/**
 * Browsers allow this only as the first thing done after a click.
 * @param {string} backend
 */
function allowBackend(backend) {
  return chrome.permissions.request(permissionFor(backend)).catch(() => false);
}

/** @param {KnowledgeBase} wiki */
function describeWiki({ name, language, topics, names_until: day }) {
  return translate("backendWiki", name, language, topics.toLocaleString(), day);
}

/**
 * @param {string} backend
 * @param {string} [token] To try in place of the saved one.
 * @returns {Promise<{trouble: BackendTrouble | null, text: string}>} What to tell the reader.
 */
async function checkBackend(backend, token) {
  try {
    const wikis = await askBackground("testBackend", { backend, token });
    return { trouble: null, text: translate("backendUp", wikis.map(describeWiki).join("; ")) };
  } catch (error) {
    if (error instanceof Failure && error.code !== "backendDown" && error.code !== "refused") {
      return { trouble: error.code, text: translate(error.code, backend, error.message) };
    }
    // Firefox lets its users take back even a permission that the manifest requires.
    const isAllowed = await chrome.permissions.contains(permissionFor(backend));
    const text = translate(isAllowed ? "backendDown" : "backendNotAllowed", backend);
    return { trouble: "backendDown", text };
  }
}

/**
 * Show how to start the backend, or the way to the token, on a page that has both.
 * @param {BackendTrouble | null} trouble
 */
function showCure(trouble) {
  byId("backend-help").hidden = trouble !== "backendDown" && trouble !== "backendFailed";
  byId("enter-token").hidden = trouble !== "backendLocked";
}
