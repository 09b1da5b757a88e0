/* global allowBackend, byId, checkBackend, showCure, translate, watchSettings */

/** The page notices by itself when the reader has started the backend. */
const RECHECK_MS = 2000;

let soughtBackend = "";
let recheckTimer = 0;

async function findBackend() {
  const backend = soughtBackend;
  const { trouble, text } = await checkBackend(backend);
  if (backend !== soughtBackend) return;
  byId("heading").textContent = translate(trouble ? "welcomeStart" : "welcomeReady");
  // Writing the same text again would have screen readers repeat it.
  if (byId("state").textContent !== text) byId("state").textContent = text;
  showCure(trouble);
  byId("ready").hidden = Boolean(trouble);
  byId("sample", HTMLAnchorElement).href = backend;
  clearTimeout(recheckTimer);
  if (trouble && !document.hidden) recheckTimer = setTimeout(findBackend, RECHECK_MS);
}

watchSettings(({ backend }) => {
  soughtBackend = backend;
  return findBackend();
});
document.addEventListener("visibilitychange", findBackend);
byId("retry").addEventListener("click", () => allowBackend(soughtBackend).then(findBackend));
