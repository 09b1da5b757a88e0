/* global IS_TOP, proseLength */
/* exported ARTICLE_LENGTH, declaresArticle, isLinkwisePage, isPrivatePage, isArticle */

// Whether Linkwise may run by itself. All of it is decided before any text leaves the page.

/** About three sentences. */
const ARTICLE_LENGTH = 200;
/** Beside a password field or an editor, less prose than this is only their instructions. */
const LONG_ARTICLE_LENGTH = 1500;

const PRIVATE_HOST = /^(web|e-?)?mail\d*\.|^(accounts?|auth|inbox|login|signin|sso)\./;
const PRIVATE_PATH = /[/#]((web)?mail(box)?|inbox|compose|log-?in|sign-?in|edit)(\.\w+)?([/#]|$)/i;
const MAILBOX_TITLE = /^\W*(\d+\W+)?inbox\b|\S@[\w-]+\.\w/i;
const MAILBOX_CONTROL = /^(inbox|compose|drafts|sent|reply all|reply|forward)\b.{0,8}$/i;
const MAIL_HEADER = /^\s*(from|to|subject):/i;

/** Publishers say so for search engines; mailboxes and editors have no reason to. */
function declaresArticle() {
  const marks = 'meta[property="og:type"][content="article" i], [itemprop~="articleBody"]';
  if (document.querySelector(marks)) return true;
  return Array.from(document.querySelectorAll('script[type="application/ld+json"]')).some((data) =>
    /"@type"\s*:[\s[]*"\w*(Article|BlogPosting)"/.test(data.textContent),
  );
}

/** Of any Linkwise server, not only the chosen one. Added links would also sway a judge. */
function isLinkwisePage() {
  return Boolean(document.querySelector('script[src$="/extension/common/dom.js"]'));
}

/** @param {string} selector */
function shownElements(selector) {
  const all = Array.from(document.querySelectorAll(selector));
  return all.filter((element) => element.checkVisibility({ visibilityProperty: true }));
}

/** @param {Block[]} blocks */
function looksLikeMail(blocks) {
  const controls = Array.from(document.querySelectorAll("a, button, [role=button]"), (control) =>
    (control.getAttribute("aria-label") ?? control.textContent).trim(),
  );
  /** @type {(texts: string[], pattern: RegExp) => number} */
  const kindsOf = (texts, pattern) =>
    new Set(texts.flatMap((text) => pattern.exec(text)?.[1].toLowerCase() ?? [])).size;
  const lines = blocks.map(({ text }) => text);
  return (
    MAILBOX_TITLE.test(document.title) ||
    kindsOf(controls, MAILBOX_CONTROL) >= 2 ||
    kindsOf(lines, MAIL_HEADER) >= 2
  );
}

/**
 * Mail, an editor, a sign-in page, a chat, or a page that is kept from search engines.
 * @param {PageReading} page
 * @param {Block[]} story
 */
function isPrivatePage(page, story) {
  if (document.designMode === "on") return true;
  if (declaresArticle()) return false;
  const { hostname, pathname, hash } = location;
  if (PRIVATE_HOST.test(hostname) || PRIVATE_PATH.test(pathname + hash)) return true;
  // What is made to be shown in a frame is kept from search engines as a rule.
  if (IS_TOP && document.querySelector('meta[name="robots"][content*="noindex" i]')) return true;

  const length = proseLength(story);
  if (length < LONG_ARTICLE_LENGTH && shownElements("input[type=password]").length) return true;
  const editors = shownElements("textarea, [contenteditable]:not([contenteditable=false])");
  const isMainEditor = (/** @type {Element} */ editor) =>
    editor.textContent.length > length || editor.clientHeight > innerHeight / 2;
  if (editors.some(isMainEditor)) return true;
  const opening = story[0]?.region.element;
  return Boolean(opening?.closest("[role=application], [role=log]")) || looksLikeMail(page.blocks);
}

/** @param {Block[]} story */
function isArticle(story) {
  return proseLength(story) >= ARTICLE_LENGTH;
}
