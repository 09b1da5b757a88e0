/* global proseIn, upwardsFrom, wordsNaming */
/* exported findPosts, isLivePage, leadsToStory */

// A live blog's short posts look like teasers: a linked line and a few sentences. What tells them
// apart is where the link leads, and that each post has its time.

const STAMP_LENGTH = 60;
const TIME_OF_DAY = /\b\d\d?[:.h]\d\d|\b\d\d? ?[ap]m\b|\d ?(m|min|minute|h|hr|hour)s? ago\b/i;
const LIVE_WORD = /\blive(blog|feed|ticker)?\b/i;
const SERVICE_WORD = /\b(author|byline|permalink|bookmark|share|sharing|timestamp)\b/;
const SERVICE_TEXT = /^\W*(by|share|copy link|link to this)\b/i;
const PERSON_PATH = /\/(authors?|by|contributors?|people|profiles?|staff)\//;

/**
 * Whether a link leads to a part of this very page.
 * @param {HTMLAnchorElement} anchor
 */
function isPermalink(anchor) {
  const { pathname } = location;
  if (anchor.pathname !== pathname || anchor.origin !== location.origin) return false;
  const { search, hash } = anchor;
  if (search === location.search) return hash.length > 1;
  // Some sites tell their stories apart by the query alone.
  const own = new URLSearchParams(location.search);
  const agrees = (/** @type {string[]} */ [name, value]) => (own.get(name) ?? value) === value;
  return pathname !== "/" && Array.from(new URLSearchParams(search)).every(agrees);
}

/**
 * Whether a link shares this page, or leads to an author.
 * @param {HTMLAnchorElement} anchor
 */
function isServiceLink(anchor) {
  const { protocol, pathname, search, parentElement } = anchor;
  const sharesPage = [location.host + location.pathname, location.pathname].some(
    (address) => address.length > 1 && search.includes(encodeURIComponent(address)),
  );
  return (
    !protocol.startsWith("http") ||
    sharesPage ||
    PERSON_PATH.test(pathname) ||
    [anchor, parentElement ?? anchor].some((element) => SERVICE_WORD.test(wordsNaming(element)))
  );
}

/**
 * Whether a line that is mostly a link may be the headline of another page.
 * @param {Block} block
 */
function leadsToStory({ anchors, text, hasTime, heading }) {
  const isService = !heading && text.length < STAMP_LENGTH && (hasTime || SERVICE_TEXT.test(text));
  return !isService && anchors.some((anchor) => !isPermalink(anchor) && !isServiceLink(anchor));
}

/** @param {Block} block */
function isStamp({ anchors, text, hasTime }) {
  const isTime = text.length < STAMP_LENGTH && TIME_OF_DAY.test(text);
  return hasTime || isTime || anchors.some(isPermalink);
}

/** @param {PageReading} page */
function isLivePage({ blocks }) {
  const headline = blocks.find(({ heading }) => heading === 1)?.text ?? "";
  const data = document.querySelectorAll('script[type="application/ld+json"]');
  return (
    /(^|[–—|:-] ?)live\b|\blive( blog| updates|:| ?[–—|-]|$)/i.test(headline) ||
    /\/live(-?blog|-news|-updates)?\//.test(location.pathname) ||
    Array.from(data).some(({ textContent }) => textContent.includes('"LiveBlogPosting"'))
  );
}

/**
 * Regions that are built alike, and each hold a time or a permalink beside their prose.
 * @param {PageReading} page
 * @returns {Map<Region, {isNamedLive: boolean}>}
 */
function findPosts({ blocks }) {
  /** @type {(wanted: Block[]) => Set<Region>} */
  const holdersOf = (wanted) => {
    const holders = new Set();
    for (const block of wanted) {
      for (const region of upwardsFrom(block.region)) {
        if (holders.has(region)) break;
        holders.add(region);
      }
    }
    return holders;
  };
  const withProse = holdersOf(blocks.filter(proseIn));
  const withHeadline = holdersOf(blocks.filter(({ heading }) => heading === 1));
  const stamped = blocks
    .filter(isStamp)
    .flatMap(({ region }) => upwardsFrom(region).find((above) => withProse.has(above)) ?? [])
    .filter((region) => !withHeadline.has(region));
  const alike = Map.groupBy(new Set(stamped), ({ element, parent }) =>
    [parent?.element.localName, element.localName].join(),
  );
  /** @type {(region: Region) => boolean} */
  const isNamedLive = ({ element, parent }) =>
    Boolean(parent) && LIVE_WORD.test(wordsNaming(element));
  return new Map(
    [...alike.values()]
      .flatMap((posts) => (posts.length > 1 ? posts : []))
      .map((post) => [post, { isNamedLive: upwardsFrom(post).some(isNamedLive) }]),
  );
}
