/* global Failure, IS_TOP, LinkedStory, Pacer, PageReader, PageWatcher, Painter, askBackground,
   findStories, firstFrame, isArticle, isLinkwisePage, isPrivatePage, languagesOf, mutedTitles,
   pathOfPage, runInSlices, storyArrives, titlesLinkedIn, wholePage, wikiFor */
/* exported PageLinker */

const LONGEST_PAUSE_MS = 3000;
/** A page that never stops changing rests this many times as long as it took to read. */
const PAUSE_PER_READING = 20;

/** Keeps the links of one page in step with its text, from when it is switched on until `stop`. */
class PageLinker {
  /** @type {PageState} */
  state = "working";
  painter;
  /** The page that the reader wants linked whatever it looks like, and whether its story is enough. */
  forced = { path: "", isWhole: false };

  #history;
  #onStatus;
  #watcher;
  #running = new AbortController();
  /** @type {LinkedStory[]} Those on the page, in reading order. Only their text may be sent. */
  #stories = [];
  /** @type {WeakMap<KnownStory, LinkedStory>} */
  #linked = new WeakMap();
  /** @type {WikiTitle[]} */
  #muted = [];
  /** @type {Promise<KnowledgeBase[]> | null} */
  #wikis = null;
  #pacer = new Pacer(() => this.#updateAndReport(), this.#running.signal);
  #drawing = Promise.resolve();
  /** @type {Promise<void> | null} Null once the whole page can be read. */
  #starting;
  /** An article's first reading goes before the page's own work. */
  #isUrgent = false;

  /**
   * @param {StoryHistory} history
   * @param {() => void} onStatus
   * @param {() => void} onChange The page has changed something, however small.
   */
  constructor(history, onStatus, onChange) {
    this.#history = history;
    this.#onStatus = onStatus;
    const { signal } = this.#running;
    this.painter = new Painter(signal);
    const followChange = () => {
      if (this.painter.dropBroken()) this.refresh();
      onChange();
    };
    this.#watcher = new PageWatcher(followChange, () => this.refresh(), signal);
    this.#starting = this.#start();
  }

  /** The links on show, in reading order. */
  get links() {
    return this.painter.links;
  }

  /** @returns {LinkedStory | undefined} The last to start above the middle of the window. */
  get storyInView() {
    const hasStarted = (/** @type {LinkedStory} */ { blocks }) =>
      blocks[0].region.element.getBoundingClientRect().top < innerHeight / 2;
    return this.#stories.slice(1).findLast(hasStarted) ?? this.#stories[0];
  }

  stop() {
    this.#running.abort();
  }

  /** Read the page again soon, and link what is new. */
  refresh() {
    if (!this.#starting) this.#pacer.request();
  }

  linkAnyway() {
    this.forced = { path: pathOfPage(), isWhole: this.state === "linked" };
  }

  /** @returns {Promise<Admission>} What holds for a story in one of the page's frames. */
  async admitFrames() {
    if (this.forced.path === pathOfPage()) return "anyway";
    await this.#starting;
    const { page, stories } = await this.#read();
    return isLinkwisePage() || isPrivatePage(page, blocksOf(stories)) ? "refused" : "admitted";
  }

  /**
   * @param {Promise<Styles>} styles Drawing waits for them; reading the page need not.
   * @param {WikiTitle[]} muted
   */
  configure(styles, muted) {
    this.#muted = muted;
    this.#drawing = this.#drawing.then(async () =>
      this.painter.sheets.setStyle((await styles).links),
    );
    this.redraw();
  }

  /** Bring the page's links in line with what is known now. */
  redraw() {
    const { signal } = this.#running;
    this.#drawing = this.#drawing
      .then(() => runInSlices(this.#draw(), signal))
      .then(this.#onStatus, (error) => void (signal.aborted || reportError(error)));
  }

  async #start() {
    // On a page that is sure to need it, the answer can come while the page loads.
    const askEarly = () => void this.#askWikis().catch(() => {});
    const story = IS_TOP && (await storyArrives(askEarly, this.#running.signal));
    this.#isUrgent = Boolean(story);
    if (story && story !== document.body) {
      await this.#update(story).catch((error) => (this.state = this.#stateAfter(error)));
      await this.#drawing;
      this.#onStatus();
    }
    // The links' style sheet makes the page work out its styles again, which a reading would force.
    if (story !== document.body) await firstFrame();
    this.#starting = null;
    if (this.state === "working" || this.state === "backendBusy") this.refresh();
  }

  async #updateAndReport() {
    const state = await this.#update().catch((error) => this.#stateAfter(error));
    this.redraw();
    await this.#drawing;
    this.state = state;
    this.#onStatus();
  }

  /**
   * @param {Element} [part] By default, the whole page.
   * @returns {Promise<PageState>}
   */
  async #update(part) {
    if (isLinkwisePage()) return "ownPage";
    const { page, stories: found } = await this.#read(part);
    const admission = await this.#admit(page, blocksOf(found));
    const isForced = admission === "anyway";
    const needsWhole = this.forced.isWhole || !isArticle(blocksOf(found));
    const stories = isForced && needsWhole ? wholePage(page) : found;
    const wiki =
      admission === "refused" ? "private" : await this.#wikiOrRefusal(blocksOf(stories), isForced);
    if (typeof wiki === "string") {
      this.#show([]);
      return wiki;
    }
    this.#adopt(stories, page, wiki);
    for (const story of new Set([this.storyInView ?? [], this.#stories].flat())) {
      const replies = story.fetch();
      while (!this.#running.signal.aborted && !(await replies.next()).done) this.redraw();
    }
    return "linked";
  }

  #askWikis() {
    return (this.#wikis ??= askBackground("wikis", {}));
  }

  /** @param {Element} [part] */
  async #read(part) {
    const { signal } = this.#running;
    signal.throwIfAborted();
    const started = performance.now();
    this.#watcher.start();
    const root = part ?? document.body ?? document.documentElement;
    const priority = this.#isUrgent ? "user-blocking" : "user-visible";
    this.#isUrgent = false;
    const page = await runInSlices(new PageReader().read(root), signal, priority);
    const stories = await runInSlices(findStories(page), signal, priority);
    this.#watcher.follow(page);
    const pause = PAUSE_PER_READING * (performance.now() - started);
    if (!part) this.#pacer.rest(Math.min(pause, LONGEST_PAUSE_MS));
    return { page, stories };
  }

  /**
   * @param {PageReading} page
   * @param {Block[]} blocks
   * @returns {Promise<Admission>}
   */
  async #admit(page, blocks) {
    if (this.forced.path === pathOfPage()) return "anyway";
    const shape = { width: innerWidth, height: innerHeight };
    const around = IS_TOP || !blocks.length ? "admitted" : await askBackground("admitFrame", shape);
    return around === "admitted" && isPrivatePage(page, blocks) ? "refused" : around;
  }

  /**
   * @param {Block[]} blocks
   * @param {boolean} isForced
   * @returns {Promise<KnowledgeBase | PageState>} The wiki to link to, or why nothing may be sent.
   */
  async #wikiOrRefusal(blocks, isForced) {
    if (isForced ? !blocks.length : !isArticle(blocks)) return "notArticle";
    const texts = blocks.map(({ text }) => text);
    const [languages, wikis] = await Promise.all([
      languagesOf(texts, blocks[0].region.element),
      this.#askWikis(),
    ]);
    return wikiFor(languages, wikis) ?? (isForced ? wikis[0] : "otherLanguage");
  }

  /**
   * @param {StoryReading[]} readings
   * @param {PageReading} page
   * @param {KnowledgeBase} wiki
   */
  #adopt(readings, page, wiki) {
    const ownTitles = titlesLinkedIn(readings, [document, ...page.shadowRoots], wiki.article_url);
    const stories = this.#history.recognise(readings, wiki.wiki).map((known, index) => {
      const story = this.#linked.get(known) ?? new LinkedStory(wiki, known.corrections);
      this.#linked.set(known, story);
      story.adopt(readings[index].blocks);
      story.ownTitles = ownTitles[index];
      return story;
    });
    this.#show(stories);
  }

  /** @param {LinkedStory[]} stories */
  #show(stories) {
    for (const story of this.#stories) if (!stories.includes(story)) story.leave();
    this.#stories = stories;
  }

  /** @returns {Work<void>} */
  *#draw() {
    const stories = this.#stories;
    for (const story of stories) {
      yield* story.choose(mutedTitles(this.#muted, story.wiki.wiki), this);
    }
    this.painter.show(
      stories.flatMap(({ links }) => links),
      stories.flatMap(({ mentions }) => mentions),
    );
  }

  /**
   * @param {unknown} error
   * @returns {PageState}
   */
  #stateAfter(error) {
    this.#wikis = null;
    if (error instanceof Failure) {
      if (error.code === "backendBusy") {
        this.#pacer.rest(1000 * error.retryAfter);
        this.refresh();
      }
      return error.code === "refused" ? "backendFailed" : error.code;
    }
    // The site was switched off, or the extension was updated under this page.
    if (chrome.runtime?.id && !this.#running.signal.aborted) reportError(error);
    this.stop();
    return "off";
  }
}

/** @param {StoryReading[]} stories */
function blocksOf(stories) {
  return stories.flatMap(({ blocks }) => blocks);
}
