/* exported tokenFor, saveToken, feedbackKey */

// Secrets live in the extension's own IndexedDB. Content scripts can read `chrome.storage.local`,
// but not this.

/** @typedef {{backend: string, token: string}} SavedToken */

const SECRETS_STORE = "token";
const TOKEN_KEY = "saved";
const FEEDBACK_KEY = "feedback-key";
const SECRETS_VERSION = 1;

/** @type {Promise<SavedToken | undefined> | null} Saves opening the database for each request. */
let savedToken = null;

/**
 * @param {IDBTransactionMode} mode
 * @param {(store: IDBObjectStore) => IDBRequest} act
 * @returns {Promise<any>} The request's result, once it is committed.
 */
function inSecrets(mode, act) {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open("secrets", SECRETS_VERSION);
    opening.onupgradeneeded = () => opening.result.createObjectStore(SECRETS_STORE);
    opening.onerror = () => reject(opening.error);
    opening.onsuccess = () => {
      const transaction = opening.result.transaction(SECRETS_STORE, mode);
      const request = act(transaction.objectStore(SECRETS_STORE));
      transaction.oncomplete = () => resolve(request.result);
      transaction.onabort = () => reject(transaction.error);
      opening.result.close();
    };
  });
}

/**
 * The token is kept with its backend's address, and is given for no other.
 * @param {string} backend
 * @returns {Promise<string>} Empty where there is none.
 */
async function tokenFor(backend) {
  // A damaged database must not stop the many backends that need no token.
  savedToken ??= inSecrets("readonly", (store) => store.get(TOKEN_KEY)).catch(() => undefined);
  const saved = await savedToken;
  return saved?.backend === backend ? saved.token : "";
}

/**
 * Replaces the token of any other backend.
 * @param {string} backend
 * @param {string} token
 */
async function saveToken(backend, token) {
  await inSecrets("readwrite", (store) => store.put({ backend, token }, TOKEN_KEY));
  savedToken = null;
}

/**
 * A backend lists and erases only the answers that came with the caller's own key. So other programs
 * on this machine cannot reach the reader's.
 * @returns {Promise<string>}
 */
async function feedbackKey() {
  return navigator.locks.request("feedback-key", async () => {
    const saved = await inSecrets("readonly", (store) => store.get(FEEDBACK_KEY));
    const key = saved ?? crypto.randomUUID();
    if (!saved) await inSecrets("readwrite", (store) => store.put(key, FEEDBACK_KEY));
    return key;
  });
}
