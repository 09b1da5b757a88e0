/* global askBackground, kindOf, nextFrame */
/* exported IS_TOP, StoryFrames, frameIsLarge */

// A story or live blog may stand in a frame. The frame links its own text, but only the page around
// it can tell whether it is the story, and not an advert or a message in a mailbox.

const IS_TOP = window === window.top;
/** Smaller frames have no room for a popup. The commonest adverts are 300 pixels wide. */
const LEAST_FRAME = { width: 320, height: 200 };
/** A wider page keeps its story in a column of about this width. */
const WIDEST_COLUMN = 700;
const COLUMN_SHARE = 0.9;

/** In a frame: resolves once it is large enough to hold a story. */
async function frameIsLarge() {
  // Asking for the size any sooner would make the whole page lay itself out.
  await nextFrame();
  while (innerWidth < LEAST_FRAME.width || innerHeight < LEAST_FRAME.height) {
    await new Promise((resolve) => window.addEventListener("resize", resolve, { once: true }));
  }
}

/**
 * Whether a frame stands where a story would: outside the furniture, and as wide as the text.
 * @param {HTMLIFrameElement} frame
 */
function fillsColumn(frame) {
  if (!frame.checkVisibility({ opacityProperty: true, visibilityProperty: true })) return false;
  /** @type {Element | null} */
  let holder = frame;
  for (; holder && !holder.querySelector("h1"); holder = holder.parentElement) {
    if (kindOf(holder) !== "plain") return false;
  }
  const column = holder?.querySelector("h1")?.clientWidth || document.body.clientWidth;
  return frame.clientWidth >= COLUMN_SHARE * Math.min(column, WIDEST_COLUMN);
}

/** In the top frame: the frames that hold a story, and what each last said of its links. */
class StoryFrames {
  /** @type {Map<number, {element: HTMLIFrameElement, status?: PageStatus}>} By the browser's id. */
  #frames = new Map();

  /**
   * Browsers do not say which element a frame is in, so it is known by its address or its size.
   * Where several could be it, all must fill the column.
   * @param {FrameShape & {frameId: number, url: string}} frame
   * @returns {boolean} Whether it may hold the story.
   */
  add({ frameId, url, width, height }) {
    const all = Array.from(document.querySelectorAll("iframe"));
    const sized = all.filter(({ clientWidth }) => Math.abs(clientWidth - width) <= 2);
    const elements = [
      all.filter(({ src }) => src === url),
      sized.filter(({ clientHeight }) => Math.abs(clientHeight - height) <= 2),
      sized,
    ].find(({ length }) => length);
    if (!elements?.every(fillsColumn)) return false;
    this.#frames.set(frameId, { ...this.#frames.get(frameId), element: elements[0] });
    return true;
  }

  /**
   * @param {number} frameId
   * @param {PageStatus} status
   */
  note(frameId, status) {
    const frame = this.#frames.get(frameId);
    if (frame) frame.status = status;
  }

  /** Forget the frames that the page has removed, and say if there were any. */
  dropRemoved() {
    const removed = [...this.#frames].filter(([, { element }]) => !element.isConnected);
    for (const [frameId] of removed) this.#frames.delete(frameId);
    return removed.length > 0;
  }

  /**
   * The frame whose story the reader is at, if not the page's own.
   * @param {PageStatus} own
   */
  current(own) {
    const linked = [...this.#frames].filter(([, { status }]) => status?.state === "linked");
    const inView = linked.find(([, { element }]) => {
      const { top, bottom } = element.getBoundingClientRect();
      return top < innerHeight / 2 && innerHeight / 2 < bottom;
    });
    return (inView ?? (own.topics.length ? undefined : linked[0]))?.[0];
  }

  /**
   * The status of the whole tab.
   * @param {PageStatus} own
   * @returns {PageStatus}
   */
  merge(own) {
    if (own.state === "off") return own;
    const framed = [...this.#frames.values()].flatMap(({ status }) => status ?? []);
    const hasStory = (/** @type {PageStatus} */ { state }) => /^(linked|backend)/.test(state);
    const { storyTopics, rejected } = this.#frames.get(this.current(own) ?? NaN)?.status ?? own;
    return {
      site: own.site,
      state: ([own, ...framed].find(hasStory) ?? own).state,
      topics: [own, ...framed].flatMap(({ topics }) => topics),
      storyTopics,
      rejected,
    };
  }

  /** Have each frame read its story again. */
  retry() {
    for (const frameId of this.#frames.keys()) void askBackground("retryFrame", { frameId });
  }
}
