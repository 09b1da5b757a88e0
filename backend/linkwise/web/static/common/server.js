// Calls to the server that the page came from. A failure is an Error that a person can read.

/**
 * The reply, whatever its status.
 * @param {string} path
 * @param {RequestInit} [init]
 */
export async function send(path, init) {
  try {
    // The origin leaves out any password in the page's address, which `fetch` would refuse.
    return await fetch(new URL(path, location.origin), init);
  } catch (cause) {
    throw new Error("The server isn’t answering. Try again once it is running.", { cause });
  }
}

/**
 * @param {string} path
 * @param {RequestInit} [init]
 */
export async function call(path, init) {
  const response = await send(path, init);
  if (response.ok) return response;
  // A proxy's refusal is not in our format.
  const reply = await response.json().catch(() => null);
  // The page fills in the fields, so their names would mean nothing to the reader.
  const message = reply?.error?.message?.replace(/^[a-z_]+: /, "");
  throw new Error(message ?? `The server answered with status ${response.status}.`);
}

/**
 * @param {string} route
 * @param {Record<string, string>} query
 */
export const addressOf = (route, query) => `/api/v1/${route}?${new URLSearchParams(query)}`;

/**
 * @param {string} route
 * @param {Record<string, string>} [query]
 * @param {AbortSignal} [signal]
 */
export const getJson = async (route, query = {}, signal) =>
  (await call(addressOf(route, query), { signal })).json();

/**
 * @param {string} route
 * @param {object} body
 * @param {AbortSignal} [signal]
 */
export const post = (route, body, signal) =>
  call(`/api/v1/${route}`, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
    signal,
  });

/** @type {(...request: Parameters<typeof post>) => Promise<any>} */
export const postJson = async (...request) => (await post(...request)).json();
