/* global IS_TOP, PageLinker, PopupTriggers, StoryFrames, StoryHistory, askBackground,
   buildPagePopup, handStoryToWorkbench, isBackendPage, linksSite, loadSettings,
   removeLeftovers, selectionTarget, siteOf, watchSettings */
/* exported PageSession */

/** @type {(PageState | undefined)[]} What may be cured while the reader is away from the page. */
const CURABLE_STATES = ["backendDown", "backendFailed", "backendLocked"];
/** One of these comes before the reader can use a link. */
const SIGNS_OF_READING = ["focus", "visibilitychange", "pointermove", "keydown", "scroll"];

/** Linkwise in one page or frame: it follows the settings, and answers the toolbar and the menu. */
class PageSession {
  /** @type {PageLinker | null} Null while the site is off. */
  #linker = null;
  /** @type {string | null} The settings that the links depend on; empty while the site is off. */
  #linkedWith = null;
  #history = new StoryHistory();
  #frames = new StoryFrames();
  /** @type {SummaryPopup | null} */
  #popup = null;
  /** @type {PopupTriggers | null} */
  #triggers = null;
  #popupCss = "";
  #reported = "";
  /** Settings take effect one after another, in the order of their changes. */
  #applied = Promise.resolve();

  constructor() {
    removeLeftovers();
    watchSettings((settings) => this.#follow(settings));
    // A page that comes back from the history cache has missed changes, and lost its badge.
    window.addEventListener("pageshow", async ({ persisted }) => {
      if (!persisted) return;
      this.#reported = "";
      this.#follow(await loadSettings());
    });
    for (const type of ["focus", "visibilitychange"]) {
      window.addEventListener(type, () => {
        if (!document.hidden && CURABLE_STATES.includes(this.status().state)) this.retry(false);
      });
    }
    if (IS_TOP) return;
    window.addEventListener("resize", () => this.#linker?.links.length || this.retry(false));
    window.addEventListener("pagehide", () => {
      this.#send({ ...this.#ownStatus(), state: "off", topics: [] });
    });
  }

  /** @returns {PageStatus} With that of its frames. */
  status() {
    return this.#frames.merge(this.#ownStatus());
  }

  /** @returns {Promise<Story | null>} The one that the reader is at. */
  async story() {
    const frameId = this.#frames.current(this.#ownStatus());
    if (frameId) return askBackground("storyOfFrame", { frameId });
    const story = this.#linker?.storyInView;
    return story ? { text: story.text, wiki: story.wiki.wiki } : null;
  }

  /** @param {boolean} anyway */
  retry(anyway) {
    if (anyway) this.#linker?.linkAnyway();
    this.#linker?.refresh();
    this.#frames.retry();
  }

  /** @param {Topic & {text: string}} topic */
  async reveal(topic) {
    const frameId = this.#frames.current(this.#ownStatus());
    if (frameId) return askBackground("revealInFrame", { frameId, topic });
    const story = this.#linker?.storyInView;
    const links = [...(story?.links ?? []), ...(this.#linker?.links ?? [])];
    const target = links.find(({ title }) => title === topic.title) ?? story?.nameFor(topic);
    if (!target) return;
    target.scrollIntoView();
    this.#readyPopup().open(target, { pin: true });
  }

  /** @param {string} selectionText */
  async lookUp(selectionText) {
    const target = await selectionTarget(selectionText);
    this.#popupCss ||= (await askBackground("styles", { linkStyle: "dotted" })).popup;
    this.#readyPopup().open(target, { pin: true });
    return true;
  }

  /**
   * @param {FrameShape & {frameId: number, url: string}} frame
   * @returns {Promise<Admission>}
   */
  async admitFrame(frame) {
    // The frame may have heard of a change before this page has.
    this.#follow(await loadSettings());
    await this.#applied;
    return this.#linker && this.#frames.add(frame) ? this.#linker.admitFrames() : "refused";
  }

  /**
   * @param {number} frameId
   * @param {PageStatus} status
   */
  noteFrame(frameId, status) {
    this.#frames.note(frameId, status);
    this.#report();
  }

  /** @returns {PageStatus} */
  #ownStatus() {
    const story = this.#linker?.storyInView;
    const titlesOf = (/** @type {PageLink[]} */ links = []) => links.map(({ title }) => title);
    return {
      site: siteOf(location.hostname),
      state: this.#linker?.state ?? (this.#linkedWith === "" ? "off" : "working"),
      topics: titlesOf(this.#linker?.links),
      storyTopics: titlesOf(story?.links),
      rejected: story?.corrections.rejected ?? [],
    };
  }

  /** @param {Settings} settings */
  #follow(settings) {
    const { backend, density, linksWellKnown } = settings;
    this.#applied = this.#applied
      .then(async () => {
        if (IS_TOP && this.#linkedWith === null && isBackendPage(settings, location.href)) {
          handStoryToWorkbench();
        }
        const isOn = IS_TOP
          ? linksSite(settings, location.href)
          : await askBackground("isFrameOn", {});
        const linkedWith = isOn ? [backend, density, linksWellKnown].join() : "";
        const forced = this.#linker?.forced;
        if (linkedWith !== this.#linkedWith) this.#stop();
        this.#linkedWith = linkedWith;
        if (isOn) await this.#link(settings, forced);
        this.#report();
      })
      .catch(reportError);
  }

  /**
   * @param {Settings} settings
   * @param {PageLinker["forced"]} [forced] "Link this page anyway" outlasts a change of density.
   */
  async #link({ linkStyle, muted }, forced) {
    const styles = askBackground("styles", { linkStyle });
    if (!this.#linker) {
      const onChange = () => this.#frames.dropRemoved() && this.#report();
      this.#linker = new PageLinker(this.#history, () => this.#report(), onChange);
      if (forced) this.#linker.forced = forced;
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
    if (!this.#popup) this.#stopWhenOrphaned();
    this.#popup ??= buildPagePopup(this.#popupCss);
    const linkAt = (/** @type {Event} */ event) => this.#linker?.painter.linkAt(event) ?? null;
    const onPoint = (/** @type {PopupTarget | null} */ link) => this.#linker?.painter.pointAt(link);
    this.#triggers ??= new PopupTriggers(this.#popup, linkAt, onPoint);
    return this.#popup;
  }

  /** When Chromium reloads, updates or removes an extension, it leaves this script running untold. */
  #stopWhenOrphaned() {
    const check = () => chrome.runtime?.id || this.#stop();
    for (const type of SIGNS_OF_READING) {
      window.addEventListener(type, check, { capture: true, passive: true });
    }
  }

  #report() {
    if (this.#linker?.links.length) this.#readyPopup();
    this.#popup?.followTarget();
    const status = this.status();
    if (status.state !== "working" || status.topics.length) this.#send(status);
  }

  /** @param {PageStatus} status */
  #send(status) {
    const { state, topics, rejected } = status;
    const report = JSON.stringify([state, topics, rejected, location.href]);
    // Most frames are adverts and players, of which the page need not hear.
    const isOfInterest = IS_TOP || this.#reported || /^(linked|backend)/.test(state);
    if (report === this.#reported || !isOfInterest) return;
    this.#reported = report;
    const sent = IS_TOP
      ? askBackground("showStatus", { state, count: topics.length })
      : askBackground("noteFrame", status);
    // Fails only once the extension is gone, and its links should go with it.
    sent.catch(() => this.#stop());
  }
}
