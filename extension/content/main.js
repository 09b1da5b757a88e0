/* global PageLinker, PopupTriggers, SummaryPopup, answerRequests, askBackground, firstFrame,
   handStoryToWorkbench, isBackendPage, linksSite, loadSettings, selectionTarget, siteOf, translate,
   watchSettings */

/** @type {(PageState | undefined)[]} What the reader may cure while away from the page. */
const CURABLE_STATES = ["backendDown", "backendLocked"];

/** Linkwise in one page: it follows the settings, and answers the toolbar and the menu. */
class PageSession {
  /** @type {PageLinker | null} Null while the site is off. */
  #linker = null;
  /** @type {string | null} The settings that the links depend on; empty while the site is off. */
  #linkedWith = null;
  /** @type {SummaryPopup | null} */
  #popup = null;
  /** @type {PopupTriggers | null} */
  #triggers = null;
  #popupCss = "";
  #reported = "";
  /** Settings take effect one after another, in the order of their changes. */
  #applied = Promise.resolve();
  #shown = firstFrame();

  constructor() {
    watchSettings((settings) => this.#follow(settings));
    // A page that comes back from the history cache has missed changes, and lost its badge.
    window.addEventListener("pageshow", async ({ persisted }) => {
      if (!persisted) return;
      this.#reported = "";
      this.#follow(await loadSettings());
    });
    window.addEventListener("focus", () => {
      if (CURABLE_STATES.includes(this.#linker?.state)) this.#linker?.refresh();
    });
  }

  /** @returns {PageStatus} */
  status() {
    return {
      site: siteOf(location.hostname),
      state: this.#linker?.state ?? (this.#linkedWith === "" ? "off" : "working"),
      topics: this.#linker?.links.map(({ title }) => title) ?? [],
    };
  }

  story() {
    return this.#linker?.story ?? null;
  }

  /** @param {boolean} anyway */
  retry(anyway) {
    if (anyway) this.#linker?.linkAnyway();
    this.#linker?.refresh();
  }

  /** @param {string} title */
  reveal(title) {
    const link = this.#linker?.links.find((link) => link.title === title);
    if (!link) return;
    link.scrollIntoView();
    this.#readyPopup().open(link, { pin: true });
  }

  /** @param {string} selectionText */
  async lookUp(selectionText) {
    const target = await selectionTarget(selectionText);
    this.#popupCss ||= (await askBackground("styles", { linkStyle: "dotted" })).popup;
    this.#readyPopup().open(target, { pin: true });
  }

  /** @param {Settings} settings */
  #follow(settings) {
    const isOn = linksSite(settings, location.href);
    const linkedWith = isOn ? [settings.backend, settings.density].join() : "";
    this.#applied = this.#applied
      .then(async () => {
        if (this.#linkedWith === null && isBackendPage(settings, location.href)) {
          handStoryToWorkbench();
        }
        if (linkedWith !== this.#linkedWith) this.#stop();
        this.#linkedWith = linkedWith;
        if (isOn) await this.#link(settings);
        this.#report();
      })
      .catch(reportError);
  }

  /** @param {Settings} settings */
  async #link({ linkStyle, muted }) {
    const styles = askBackground("styles", { linkStyle });
    await this.#shown;
    if (!this.#linker) {
      this.#linker = new PageLinker(() => this.#report());
      this.#linker.refresh();
    }
    this.#linker.configure(styles, muted);
    this.#popupCss = (await styles).popup;
  }

  #stop() {
    this.#triggers?.stop();
    this.#linker?.stop();
    this.#linker = this.#triggers = null;
  }

  /** Pages without links pay for neither a popup nor its listeners. */
  #readyPopup() {
    this.#popup ??= new SummaryPopup(popupOptions(this.#popupCss));
    const linkAt = (/** @type {Event} */ event) => this.#linker?.painter.linkAt(event) ?? null;
    const onPoint = (/** @type {PopupTarget | null} */ link) => this.#linker?.painter.pointAt(link);
    this.#triggers ??= new PopupTriggers(this.#popup, linkAt, onPoint);
    return this.#popup;
  }

  #report() {
    const { state, topics } = this.status();
    if (topics.length) this.#readyPopup();
    this.#popup?.followTarget();
    const report = JSON.stringify([state, topics, location.href]);
    if (report === this.#reported || (state === "working" && !topics.length)) return;
    this.#reported = report;
    // Fails only once the extension is gone, and its links should go with it.
    askBackground("showStatus", { state, count: topics.length }).catch(() => this.#stop());
  }
}

/**
 * @param {string} css
 * @returns {PopupOptions<WikiTarget>}
 */
function popupOptions(css) {
  /** @type {(title: string, target: WikiTarget) => WikiTitle} */
  const inWiki = (title, { wiki }) => ({ wiki: wiki?.wiki ?? "", title });
  return {
    css,
    message: translate,
    wikiOf: ({ wiki }) => wiki,
    loadSummary: (title, target) => askBackground("summary", inWiki(title, target)),
    async loadPicture(title, target) {
      const bytes = atob(await askBackground("picture", inWiki(title, target)));
      return new Blob([Uint8Array.from(bytes, (byte) => byte.charCodeAt(0))]);
    },
  };
}

if (/html/.test(document.contentType)) {
  const session = new PageSession();
  /** @type {Handlers<PageRequests>} */
  const handlers = {
    status: () => session.status(),
    story: () => session.story(),
    retry: ({ anyway }) => session.retry(anyway),
    reveal: ({ title }) => session.reveal(title),
    lookUp: ({ selectionText }) => session.lookUp(selectionText),
  };
  answerRequests(handlers);
}
