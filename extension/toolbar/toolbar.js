/* global TopicList, allowBackend, askBackground, askPage, byId, checkBackend, isOnThisMachine,
   isSiteOn, loadSettings, readableSite, showCure, translate, watchSettings */

/** The pages that Linkwise leaves alone unless the reader insists. */
const LEFT_ALONE = ["notArticle", "private", "otherLanguage"];
/** Names that are a month old are worth an update, as `linkwise info` says too. */
const STALE_NAMES_MS = 30 * 24 * 3600 * 1000;

class Toolbar {
  #tabId;
  #site = "";
  #backend = "";
  /** Counts showings, so that a slow one does not overwrite a later one. */
  #turn = 0;
  #topics;

  /** @param {number} tabId */
  constructor(tabId) {
    this.#tabId = tabId;
    this.#topics = new TopicList(tabId);
    const siteSwitch = byId("site", HTMLInputElement);
    siteSwitch.addEventListener("change", () =>
      askBackground("changeSettings", { sites: { [this.#site]: siteSwitch.checked } }),
    );
    byId("options").addEventListener("click", () => chrome.runtime.openOptionsPage(() => close()));
    byId("enter-token").addEventListener("click", () =>
      chrome.tabs.create({ url: "/options/options.html#token" }, () => close()),
    );
    byId("workbench").addEventListener("click", async () => {
      await askBackground("openTopics", { tabId });
      close();
    });
    byId("anyway").addEventListener("click", () => askPage(tabId, "retry", { anyway: true }));
    byId("retry").addEventListener("click", async () => {
      await allowBackend(this.#backend);
      await this.#show();
    });
    watchSettings(() => this.#show());
    chrome.runtime.onMessage.addListener(({ type }, { tab }) => {
      if (type === "showStatus" && tab?.id === tabId) void this.#show();
    });
  }

  async #show() {
    const turn = ++this.#turn;
    const [settings, status] = await Promise.all([
      loadSettings(),
      askPage(this.#tabId, "status", {}),
    ]);
    if (turn !== this.#turn) return;
    this.#backend = settings.backend;
    this.#showSwitches(settings, status);
    const isLinked = status?.state === "linked";
    void this.#topics.show(status);
    void this.#showRecency(isLinked);
    byId("anyway").hidden = isLinked
      ? status.topics.length > 0
      : !LEFT_ALONE.includes(status?.state ?? "");
    byId("workbench").hidden = !isLinked;
    if (!status?.state.startsWith("backend")) {
      return this.#showState(describePage(settings, status));
    }
    // The page tries again by itself, and one more request would not help.
    if (status.state === "backendBusy") {
      return this.#showState(translate("titleBusy"), status.state);
    }

    const { trouble, text } = await checkBackend(settings.backend);
    if (turn !== this.#turn) return;
    this.#showState(trouble ? text : translate("stateBackendFailed"), trouble);
    if (!trouble) await askPage(this.#tabId, "retry", { anyway: false });
  }

  /**
   * @param {string} text
   * @param {BackendTrouble | null} trouble
   */
  #showState(text, trouble = null) {
    byId("state").textContent = text;
    byId("state").classList.toggle("trouble", Boolean(trouble));
    showCure(trouble);
  }

  /**
   * @param {Settings} settings
   * @param {PageStatus | null} status
   */
  #showSwitches(settings, status) {
    this.#site = status?.site ?? "";
    byId("site-row").hidden = !status;
    byId("site-label").textContent = translate("toolbarSite", readableSite(this.#site));
    const siteSwitch = byId("site", HTMLInputElement);
    siteSwitch.checked = isSiteOn(settings, this.#site);
    siteSwitch.disabled = !settings.enabled;
  }

  /** @param {boolean} isLinked */
  async #showRecency(isLinked) {
    const story = isLinked ? await askPage(this.#tabId, "story", {}) : null;
    const wikis = story ? await askBackground("wikis", {}).catch(() => []) : [];
    const wiki = wikis.find(({ wiki }) => wiki === story?.wiki);
    byId("recency").textContent = wiki ? describeRecency(wiki, this.#backend) : "";
  }
}

/**
 * @param {Settings} settings
 * @param {PageStatus | null} status
 */
function describePage({ enabled, backend }, status) {
  if (!enabled) return translate("stateOffEverywhere");
  if (!status) return translate("stateUnreachable");
  const { state, topics } = status;
  if (topics.length) return translate("stateTopics", String(topics.length));
  if (state === "off" && !isOnThisMachine(backend)) return translate("stateOffRemote", backend);
  return translate(`state${state[0].toUpperCase()}${state.slice(1)}`);
}

/**
 * @param {KnowledgeBase} wiki
 * @param {string} backend
 */
function describeRecency({ wiki, names_until: day }, backend) {
  const until = Date.parse(day);
  if (!until) return "";
  const format = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeZone: "UTC" });
  const canUpdate = wiki === "enwiki" && isOnThisMachine(backend);
  const isStale = Date.now() - until > STALE_NAMES_MS;
  return translate(
    canUpdate && isStale ? "toolbarNamesStale" : "toolbarNames",
    format.format(until),
  );
}

void chrome.tabs
  .query({ active: true, currentWindow: true })
  .then(([tab]) => new Toolbar(tab?.id ?? chrome.tabs.TAB_ID_NONE));
