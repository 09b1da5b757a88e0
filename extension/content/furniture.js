/* exported kindOf, isCreditLine, isMenu, mayHoldStandfirst, namesStandfirst, wordsNaming */

// What markup says about the parts of a page, in the words that web authors commonly use.

const NAMING_ATTRIBUTES = ["class", "id", "itemprop", "rel", "data-testid", "data-component"];
const APART_TAGS = new Set(["footer", "nav"]);
const FURNITURE_TAGS = new Set(["address", "aside", "figcaption", "header"]);
const FURNITURE_ROLES =
  /^(alert|alertdialog|banner|complementary|contentinfo|dialog|menu|menubar|navigation|search)$/;

/** @param {string} words */
function anyWord(words) {
  return new RegExp(`(?:^| )(?:${words.trim().split(/\s+/).join("|")})s?(?= |$)`);
}

const COMMENT_WORDS = anyWord("comment commentlist discussion replies reply respond");
const FURNITURE_WORDS = anyWord(`
  nav navbar navigation menu breadcrumb pagination pager toolbar masthead footer sidebar rail aside
  headline title byline author bio dateline timestamp date meta tag
  teaser excerpt related recommend\\w* recirc\\w* popular trending promo\\w* more next prev previous
  ad advert\\w* sponsor\\w* banner affiliate
  share sharing social follow newsletter subscribe subscription signup login cta donate
  caption credit copyright disclaimer disclosure legal gallery slideshow carousel
  cookie consent modal popup overlay tooltip
`);
const STANDFIRST_WORDS = anyWord(
  "standfirst strapline dek deck subtitle subhead\\w* sub lede intro summary excerpt description",
);
/** Furniture elsewhere, but under a headline they name its standfirst, or the box around both. */
const HEADER_WORDS = new RegExp(anyWord("headline title excerpt teaser").source, "g");
const PICTURE_NAME = /figure|image|photo|picture|video/i;
const CAPTION_LENGTH = 400;
const MENU_LINKS = 5;
const MENU_ITEM_LENGTH = 40;
const CREDIT_LINE =
  /^\W*((additional )?reporting|writing|written|editing|edited) by |contributed (to this|reporting)|^follow .+ on |©|all rights reserved|\b(credit|image|photo)s?: /i;
/** Names such as `has-sidebar` or `tag-politics` describe the story, not a part beside it. */
const DESCRIBING_NAME =
  /^(tag|category|author|topic)-(?!bio|box|info|name|desc|list)|(^|[-_])(has|with|no|is)[-_]|[:[]/;

/** @type {Map<string, RegionKind>} Pages repeat a few class lists many times. */
const kindsByName = new Map();

/** @param {string} names Separated by spaces, in any of the usual spellings. */
function wordsIn(names) {
  return names
    .split(/\s+/)
    .filter((name) => !DESCRIBING_NAME.test(name))
    .join(" ")
    .replace(/(?<=[a-z])(?=[A-Z])|[-_]+/g, " ")
    .toLowerCase();
}

/** @param {Element} element */
function namesOf(element) {
  let names = element.localName.includes("-") ? element.localName : "";
  for (const attribute of NAMING_ATTRIBUTES) {
    const value = element.getAttribute(attribute);
    if (value) names += ` ${value}`;
  }
  return names;
}

/** @param {Element} element */
function wordsNaming(element) {
  return wordsIn(namesOf(element));
}

/** @param {string} names */
function kindOfNames(names) {
  let kind = kindsByName.get(names);
  if (kind) return kind;
  const words = wordsIn(names);
  kind = FURNITURE_WORDS.test(words) ? "furniture" : "plain";
  if (COMMENT_WORDS.test(words)) kind = "apart";
  if (kindsByName.size < 5000) kindsByName.set(names, kind);
  return kind;
}

/**
 * @param {Element} element
 * @returns {RegionKind}
 */
function kindOf(element) {
  const tag = element.localName;
  if (tag === "body" || tag === "main") return "plain";
  if (APART_TAGS.has(tag)) return "apart";
  const kind = kindOfNames(namesOf(element));
  if (kind !== "plain") return kind;
  const role = element.getAttribute("role") ?? "";
  const isFurniture = isCaption(element) || FURNITURE_TAGS.has(tag) || FURNITURE_ROLES.test(role);
  return isFurniture ? "furniture" : "plain";
}

/** @param {Element} element */
function isCaption(element) {
  const isPicture = PICTURE_NAME.test(`${element.localName} ${element.getAttribute("class")}`);
  return isPicture && element.textContent.trim().length < CAPTION_LENGTH;
}

/** @param {Element} element */
function namesStandfirst(element) {
  return STANDFIRST_WORDS.test(wordsNaming(element));
}

/** @param {Element} element One that stands under a headline. */
function mayHoldStandfirst(element) {
  if (element.matches("address, aside, figcaption, footer, nav") || isCaption(element)) {
    return false;
  }
  return kindOfNames(wordsNaming(element).replace(HEADER_WORDS, "")) === "plain";
}

/**
 * Whether a piece of furniture is only a list of links. Most of a news page's elements are in such
 * lists, so not reading them saves most of the time.
 * @param {Element} furniture
 */
function isMenu(furniture) {
  const links = furniture.getElementsByTagName("a").length;
  if (links < MENU_LINKS || furniture.querySelector("article, h1, main, p")) return false;
  return furniture.textContent.replace(/\s+/g, "").length < links * MENU_ITEM_LENGTH;
}

/**
 * Who reported, who took the picture, who holds the rights: often an ordinary paragraph by its markup.
 * @param {string} text
 */
function isCreditLine(text) {
  return text.length < CAPTION_LENGTH && CREDIT_LINE.test(text);
}
