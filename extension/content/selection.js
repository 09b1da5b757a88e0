/* global askBackground, languagesOf, readableText, sensesOf, wikiFor */
/* exported selectionTarget */

const LONGEST_PHRASE = 200;

/**
 * The shown text of a selection's paragraph, on each side of it.
 * @param {Range} range
 * @param {string} phrase
 */
function contextOf(range, phrase) {
  const { commonAncestorContainer: node } = range;
  let paragraph = node instanceof HTMLElement ? node : node.parentElement;
  while (paragraph?.parentElement && getComputedStyle(paragraph).display.startsWith("inline")) {
    paragraph = paragraph.parentElement;
  }
  const text = readableText(paragraph?.innerText ?? "");
  const start = text.indexOf(phrase);
  return start < 0 ? ["", ""] : [text.slice(0, start), text.slice(start + phrase.length)];
}

/**
 * In the wiki of the paragraph's language, or else in the first.
 * @param {string} phrase
 * @param {Range | null} range
 * @returns {Promise<{wiki: KnowledgeBase, senses: Topic[], failure?: unknown}>}
 */
async function lookUp(phrase, range) {
  const [before, after] = range ? contextOf(range, phrase) : ["", ""];
  const [languages, wikis] = await Promise.all([
    languagesOf(
      [before + phrase + after],
      range?.startContainer.parentElement ?? document.activeElement,
    ),
    askBackground("wikis", {}),
  ]);
  const wiki = wikiFor(languages, wikis) ?? wikis[0];
  return { wiki, senses: await sensesOf(wiki, before, phrase, after) };
}

/**
 * Look up what the reader has selected.
 * @param {string} selectionText As the browser reports it, also from a frame or a form field.
 * @returns {Promise<WikiTarget>}
 */
async function selectionTarget(selectionText) {
  const phrase = readableText(selectionText).trim().slice(0, LONGEST_PHRASE);
  const selection = getSelection();
  const range = selection?.isCollapsed === false ? selection.getRangeAt(0).cloneRange() : null;
  const holder = range ?? document.activeElement;
  const { wiki, senses, failure } = await lookUp(phrase, range).catch((failure) => ({
    wiki: undefined,
    senses: [],
    failure,
  }));
  /** @type {WikiTarget} */
  const target = {
    title: senses[0]?.title ?? phrase,
    url: senses[0]?.url ?? "",
    phrase,
    wiki,
    failure,
    element: null,
    rects: () => Array.from(holder?.getClientRects() ?? []),
    actions: {
      senses: async () => senses.filter(({ title }) => title !== target.title),
      choose({ title, url }) {
        const previous = { title: target.title, url: target.url };
        Object.assign(target, { title, url });
        return { undo: () => void Object.assign(target, previous) };
      },
    },
  };
  return target;
}
