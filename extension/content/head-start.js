/* global declaresArticle, nextLayout */
/* exported storyArrives */

// A story is there to be read long before the footers and scripts after it have loaded, and it is a
// small part of its page. So it gets its links first, and the whole page is read afterwards.

/** The parser pauses at every script, and a page may have hundreds. */
const LOOK_EVERY_MS = 4;
/** By then the parser is waiting for something, such as a style sheet. */
const STALLED_MS = 50;
/** More than this is not one story, and not worth reading twice. */
const MOST_PARAGRAPHS = 200;

/** Until then, text that the page means to hide may be showing. */
function hasItsStyles() {
  /** @type {NodeListOf<HTMLLinkElement>} */
  const links = document.querySelectorAll("link[rel~=stylesheet][href]:not([disabled])");
  return Array.from(links).every(({ sheet }) => sheet);
}

/** @param {Element} element */
function isParsed(element) {
  /** @type {Element | null} */
  let holder = element;
  while (holder && holder !== document.body && !holder.nextSibling) holder = holder.parentElement;
  return holder !== document.body || document.readyState !== "loading";
}

/** The innermost `article` or `main` element with a headline and some paragraphs. */
function storyElement() {
  const holders = Array.from(document.querySelectorAll("h1"), (headline) => [
    headline.closest("article"),
    headline.closest("main, [role=main]"),
  ]);
  return holders.flat().find((holder) => holder && holder.getElementsByTagName("p").length > 2);
}

/** A timer alone would not do: it waits for as long as the parser has work. */
async function moreHasLoaded() {
  const { promise, resolve } = Promise.withResolvers();
  const soonest = performance.now() + LOOK_EVERY_MS;
  const parser = new MutationObserver(() => performance.now() >= soonest && resolve(null));
  parser.observe(document, { childList: true, subtree: true });
  document.addEventListener("readystatechange", resolve);
  const timer = setTimeout(resolve, STALLED_MS);
  await promise;
  parser.disconnect();
  document.removeEventListener("readystatechange", resolve);
  clearTimeout(timer);
}

/**
 * Only a page that declares itself an article may be read in part: on any other, a sign that it is
 * private may be yet to come.
 * @param {() => void} onDeclared Called as soon as it does.
 * @param {AbortSignal} signal
 * @returns {Promise<Element | null>} The story's element, or the body once it has come without one.
 *   Null if the page is to be read after its first frame.
 */
async function storyArrives(onDeclared, signal) {
  for (let isDeclared = false; !signal.aborted && !document.hidden;) {
    if (!isDeclared && (isDeclared = declaresArticle())) onDeclared();
    const isWhole = document.readyState !== "loading";
    const story = isDeclared && (storyElement() ?? (isWhole && document.body));
    if (story && isParsed(story) && hasItsStyles()) {
      await nextLayout();
      const isShown = story.checkVisibility({ opacityProperty: true, visibilityProperty: true });
      return isShown && story.getElementsByTagName("p").length <= MOST_PARAGRAPHS ? story : null;
    }
    if (isWhole) break;
    await moreHasLoaded();
  }
  return null;
}
