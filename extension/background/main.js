/* global Backend, Failure, answerRequests, askPage, changeSettings, frameHandlers, isOnThisMachine,
   isSiteOn, linksSender, loadSettings, mayAsk, nameMutedWiki, openTopics, rankTopics, saveToken,
   showBadge, storyFor, stylesFor, tokenFor, translate, wikipediaPicture, withWikipedia */

// Chromium stops this worker at any time, so it keeps nothing that it cannot get again.

/** @param {Settings} [settings] Those that a decision was just made on. */
async function chosenBackend(settings) {
  const { backend } = settings ?? (await loadSettings());
  return new Backend(backend, await tokenFor(backend));
}

/**
 * Only a backend on this machine may send the browser on to Wikipedia.
 * @param {WikiTitle} topic
 */
async function backendSummary(topic) {
  const settings = await loadSettings();
  const backend = await chosenBackend(settings);
  const ask = (/** @type {boolean} */ direct) =>
    backend.summary(topic, settings.showsPictures, direct);
  const reply = await ask(isOnThisMachine(settings.backend));
  return !reply.upstream || (await mayAsk(reply.upstream)) ? reply : ask(false);
}

/**
 * @param {Settings} settings
 * @returns {Taste}
 */
function tasteOf({ linksWellKnown }) {
  return linksWellKnown ? "news" : "readers";
}

/** @type {Handlers<ContentRequests>} */
const contentHandlers = {
  async wikis() {
    const wikis = await (await chosenBackend()).wikis();
    await nameMutedWiki(wikis[0].wiki);
    return wikis;
  },
  async annotate({ wiki, blocks, exclude }, sender) {
    const settings = await loadSettings();
    if (!linksSender(settings, sender)) throw new Failure("refused", "This site is off.");
    const backend = await chosenBackend(settings);
    const { density } = settings;
    return backend.annotate({ wiki, blocks, exclude, density, taste: tasteOf(settings) });
  },
  senses: async (phrase) => (await chosenBackend()).senses(phrase),
  async summary(topic) {
    const { known, upstream } = await backendSummary(topic);
    return upstream ? withWikipedia(known, upstream) : known;
  },
  async picture(topic) {
    const settings = await loadSettings();
    // The backend is asked again where to ask, since this worker may have stopped meanwhile.
    const upstream = isOnThisMachine(settings.backend) && (await backendSummary(topic)).upstream;
    return upstream ? wikipediaPicture(upstream) : (await chosenBackend(settings)).picture(topic);
  },
  styles: ({ linkStyle }) => stylesFor(linkStyle),
  changeMuted: ({ mute, unmute }) => changeSettings({ mute, unmute }),
  async keepVerdict(verdict, sender) {
    const settings = await loadSettings();
    const isOwnModel = settings.learns && isOnThisMachine(settings.backend);
    if (!isOwnModel || sender.tab?.incognito !== false || !linksSender(settings, sender)) {
      return null;
    }
    return (await chosenBackend(settings)).giveFeedback({ ...verdict, taste: tasteOf(settings) });
  },
  eraseVerdict: async ({ id }) => (await chosenBackend()).eraseFeedback(id),
  takeStory: (_request, sender) => storyFor(sender),
  async showStatus({ state, count }, { tab }) {
    if (tab?.id) await showBadge(tab.id, state, count);
  },
};

/** @type {Handlers<OwnPageRequests>} */
const ownPageHandlers = {
  changeSettings: (change) => changeSettings(change),
  async testBackend({ backend, token }) {
    return new Backend(backend, token ?? (await tokenFor(backend))).wikis();
  },
  async saveBackend({ backend, token }) {
    await saveToken(backend, token ?? (await tokenFor(backend)));
    await changeSettings({ backend });
  },
  hasToken: async ({ backend }) => Boolean(await tokenFor(backend)),
  listVerdicts: async () => (await chosenBackend()).feedback(),
  eraseAllVerdicts: async () => (await chosenBackend()).eraseAllFeedback(),
  async rankTopics({ tabId }) {
    const story = await askPage(tabId, "story", {});
    return story ? rankTopics(await chosenBackend(), story) : [];
  },
  openTopics: ({ tabId }) => openTopics(tabId),
};

answerRequests({ ...contentHandlers, ...frameHandlers });
// A content script shares its process with the page, and is trusted less.
answerRequests(ownPageHandlers, ({ url }) => Boolean(url?.startsWith(chrome.runtime.getURL(""))));

chrome.runtime.onInstalled.addListener(async ({ reason }) => {
  await chrome.contextMenus.removeAll();
  chrome.contextMenus.create({
    id: "look-up",
    title: translate("menuLookUp"),
    contexts: ["selection"],
    documentUrlPatterns: ["http://*/*", "https://*/*"],
  });
  if (reason === "install") await chrome.tabs.create({ url: "/welcome/welcome.html" });
});

chrome.contextMenus.onClicked.addListener(async ({ selectionText, frameId }, tab) => {
  if (!tab?.id || !selectionText) return;
  // A frame that is too small for a popup does not answer.
  const isShown = await askPage(tab.id, "lookUp", { selectionText }, frameId);
  if (!isShown && frameId) await askPage(tab.id, "lookUp", { selectionText });
});

chrome.commands.onCommand.addListener(async (_toggleSite, tab) => {
  const settings = await loadSettings();
  // While all sites are paused, a change to one would not show. The toolbar says so, and has the cure.
  if (!settings.enabled) return chrome.action.openPopup();
  const status = tab?.id && (await askPage(tab.id, "status", {}));
  if (!status) return;
  await changeSettings({ sites: { [status.site]: !isSiteOn(settings, status.site) } });
});
