/* exported languagesOf, wikiFor */

const LANGUAGE_SAMPLE_LENGTH = 1500;
/** Detectors know hardly any language without a two-letter code, and name a neighbour of it. */
const SMALL_LANGUAGE = /^[a-z]{3}(-|$)/;

/**
 * The languages that some text may be in, likeliest first. The browser's own detector comes before
 * `lang`, which is often wrong or missing.
 * @param {string[]} paragraphs
 * @param {Element | null} element Where they stand.
 */
async function languagesOf(paragraphs, element) {
  // Paragraphs from all over, so that one foreign quotation does not decide.
  const step = Math.ceil(paragraphs.length / 10);
  const sample = paragraphs.filter((_, index) => index % step === 0);
  const share = LANGUAGE_SAMPLE_LENGTH / sample.length;
  const text = sample.map((paragraph) => paragraph.slice(0, share)).join(" ");
  const { isReliable, languages } = await chrome.i18n.detectLanguage(text);
  const detected = languages[0]?.language ?? "und";
  const declared = element?.closest("[lang]")?.getAttribute("lang")?.toLowerCase() ?? "und";
  return isReliable && !SMALL_LANGUAGE.test(declared) ? [detected] : [declared, detected];
}

/**
 * Detectors, pages and wikis spell some codes differently: iw and he, no and nb, zh-Hant and zh.
 * @param {string} tag
 */
function baseLanguage(tag) {
  const [base] = tag.split(/[-_]/);
  return /^[a-z]{2,3}$/.test(base) ? Intl.getCanonicalLocales(base)[0].replace(/^nb$/, "no") : base;
}

/**
 * @param {string[]} languages Likeliest first.
 * @param {KnowledgeBase[]} wikis Of two in one language, the first is taken.
 * @returns {KnowledgeBase | undefined}
 */
function wikiFor(languages, wikis) {
  return languages.flatMap((language) =>
    wikis.filter((wiki) => baseLanguage(wiki.language) === baseLanguage(language)),
  )[0];
}
