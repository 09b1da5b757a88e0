/* exported tokenFor, saveToken */

// The token lives in the extension's own IndexedDB. Content scripts can read `chrome.storage.local`,
// but not this. It is kept with its backend's address, and is given for no other.

/** @typedef {{backend: string, token: string}} SavedToken */

const TOKEN_STORE = "token";
const TOKEN_KEY = "saved";
const TOKEN_DATABASE_VERSION = 1;

/** @type {Promise<SavedToken | undefined> | null} Saves opening the database for each request. */
let savedToken = null;

/**
 * @param {IDBTransactionMode} mode
 * @param {(store: IDBObjectStore) => IDBRequest} act
 * @returns {Promise<any>} The request's result, once it is committed.
 */
function inTokenStore(mode, act) {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open("secrets", TOKEN_DATABASE_VERSION);
    opening.onupgradeneeded = () => opening.result.createObjectStore(TOKEN_STORE);
    opening.onerror = () => reject(opening.error);
    opening.onsuccess = () => {
      const transaction = opening.result.transaction(TOKEN_STORE, mode);
      const request = act(transaction.objectStore(TOKEN_STORE));
      transaction.oncomplete = () => resolve(request.result);
      transaction.onabort = () => reject(transaction.error);
      opening.result.close();
    };
  });
}

/**
 * @param {string} backend
 * @returns {Promise<string>} Empty where there is none.
 */
async function tokenFor(backend) {
  // A damaged database must not stop the many backends that need no token.
  savedToken ??= inTokenStore("readonly", (store) => store.get(TOKEN_KEY)).catch(() => undefined);
  const saved = await savedToken;
  return saved?.backend === backend ? saved.token : "";
}

/**
 * Replaces the token of any other backend.
 * @param {string} backend
 * @param {string} token
 */
async function saveToken(backend, token) {
  await inTokenStore("readwrite", (store) => store.put({ backend, token }, TOKEN_KEY));
  savedToken = null;
}
