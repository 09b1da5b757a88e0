// The detector's features in plain words. linking/detect.py computes them.

import { meter, number, percent } from "../common/figures.js";

/** @typedef {(value: number) => Node | string} Format */

/** @type {Format} */
const yesOrNo = (value) => (value ? "Yes" : "No");
/** @type {Format} */
const oneIn = (logShare) => `1 in ${number(Math.round(Math.exp(-logShare)))}`;
/** @type {Format} */
const about = (log2) => (log2 ? `About ${number(2 ** log2)}` : "Few");
/** @type {(...names: string[]) => Format} */
const oneOf =
  (...names) =>
  (value) =>
    names[value];

/** @type {Record<string, [meaning: string, format: Format]>} The paper's kinds of evidence. */
const MAIN = {
  link_probability_maximum: ["How often editors link the phrase", meter],
  confidence_maximum: ["Confidence in this sense", meter],
  relatedness_to_others: ["Relatedness to the other topics", meter],
  generality: ["How specific the topic is", number],
  in_link_share: ["Articles that link to the topic", oneIn],
  frequency: ["Mentions in the passage", number],
  first_occurrence: ["How far in it is first mentioned", percent],
  spread: ["Share of the passage that it spans", percent],
};

/** @type {typeof MAIN} */
const OTHERS = {
  link_probability_average: ["How often editors link its phrases, on average", meter],
  any_link_probability: ["How often they link the phrase in any case", meter],
  news_link_probability: ["How often they link the phrase in news", meter],
  confidence_average: ["Confidence in this sense, on average", meter],
  commonness: ["How often the phrase means this topic", meter],
  news_commonness: ["How often it means this topic in news", meter],
  relatedness: ["Relatedness to the context", meter],
  relatedness_to_likely: ["Relatedness to the likely links", meter],
  co_citation: ["How much its articles also link the context", number],
  context_quality: ["Quality of the context", number],
  last_occurrence: ["How far in it is last mentioned", percent],
  strength: ["Strength of its best mention", meter],
  strength_sum: ["Strength of all its mentions", number],
  support: ["Support from other phrases", number],
  outer_strength: ["Strength of an overlapping phrase", meter],
  inner_strength: ["Strength of a phrase inside it", meter],
  short_forms: ["Mentions by surname or abbreviation", number],
  rivals: ["Senses of the phrase that names it best", number],
  naming: ["The phrase is the topic’s", oneOf("Anchor only", "Short title", "Redirect", "Title")],
  anchor_share: ["Links to the topic that use this phrase", percent],
  news_share: ["Links to the topic that come from news", percent],
  mention_share: ["Articles that mention the phrase", oneIn],
  news_mention_share: ["Mentions of the phrase that are in news", percent],
  title_words_present: ["Words of the title that are in the passage", number],
  title_words_absent: ["Words of the title that are not", number],
  tokens: ["Words and marks in the phrase", number],
  casing: ["Case of the phrase", oneOf("Unknown", "Lower case", "Capitalised", "Capitals")],
  casing_share: ["Its links that are written in this case", percent],
  lower_share: ["How often the phrase is in lower case", percent],
  first_word_lower_share: ["How often its first word is in lower case", percent],
  last_word_lower_share: ["How often its last word is in lower case", percent],
  starts_capitalised: ["Its first word has a capital", yesOrNo],
  ends_capitalised: ["Its last word has a capital", yesOrNo],
  is_surname: ["Its last word is a surname", yesOrNo],
  name_before: ["The word before looks like a name", percent],
  name_after: ["The word after looks like a name", percent],
  word_after: ["Mentions that a word follows directly", percent],
  relatedness_to_closest: ["Relatedness to the closest topic", meter],
  news_link_share: ["Articles that are news and link to the topic", oneIn],
  is_known: ["The article is known to exist", yesOrNo],
  derivation: ["The phrase is derived as", oneOf("No", "Plural", "Alias", "Initials", "Part")],
  title_case: ["The title is", oneOf("One word", "A noun", "Partly capitalised", "A name")],
  title_share_present: ["Share of the title that is in the passage", percent],
  first_token: ["Words and marks before its first mention", number],
  passage_length: ["Words and marks in the passage", number],
  characters: ["Characters in the phrase", number],
  first_word_share: ["Articles that use its first word", oneIn],
  last_word_share: ["Articles that use its last word", oneIn],
  rarer_word_share: ["Articles that use the rarer of those", oneIn],
  rarer_word_frequency: ["How common its rarer word is in English, from 0 to 8", number],
  commoner_word_frequency: ["How common its commoner word is in English", number],
  everyday_use: ["How much commoner it is in English than in the wiki", number],
  starts_names: ["Titles that start with its first word", about],
  ends_names: ["Titles that end with its last word", about],
  is_region: ["Titles that have its first word after a comma", about],
  capital_before: ["How much the word before starts a name", number],
  capital_after: ["How much the words after end a name", number],
  kind_after: ["How much they name a kind of thing, as “Street” does", number],
  region_after: ["How much a region follows it", number],
  honorific_before: ["Mentions after a title such as “Dr.”", percent],
  kin_before: ["Mentions after a word such as “daughter”", percent],
  in_before: ["Mentions after “in”", percent],
  in_a_title: ["Mentions inside the title of a work", percent],
  of_after: ["Mentions that “of” joins to a longer name", percent],
  number_after: ["Mentions that a number follows", percent],
  described_after: ["Mentions that an age or a description follows", percent],
  quoted: ["Mentions in quotation marks", percent],
};

/**
 * A model names the features that it uses. One that is not known here is shown by its name.
 * @param {Record<string, number>} features
 */
export function describeFeatures(features) {
  /** @param {string} name */
  const describe = (name) => {
    const [meaning, format] = MAIN[name] ?? OTHERS[name] ?? [name, number];
    return { name, meaning, value: format(features[name]) };
  };
  const names = Object.keys({ ...MAIN, ...OTHERS, ...features }).filter((name) => name in features);
  return {
    main: names.filter((name) => name in MAIN).map(describe),
    others: names.filter((name) => !(name in MAIN)).map(describe),
  };
}
