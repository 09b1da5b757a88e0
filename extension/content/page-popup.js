/* global IS_TOP, SummaryPopup, askBackground, translate, visiblePartOfFrame */
/* exported buildPagePopup */

/**
 * A popup that asks the background for what it shows.
 * @param {string} css
 */
function buildPagePopup(css) {
  /** @type {(title: string, target: WikiTarget) => WikiTitle} */
  const inWiki = (title, { wiki }) => ({ wiki: wiki?.wiki ?? "", title });
  /** @type {PopupOptions<WikiTarget>} */
  const options = {
    css,
    message: translate,
    wikiOf: ({ wiki }) => wiki,
    frameView: IS_TOP ? undefined : (target) => visiblePartOfFrame(target.rects()[0]),
    loadSummary: (title, target) => askBackground("summary", inWiki(title, target)),
    async loadPicture(title, target) {
      const bytes = atob(await askBackground("picture", inWiki(title, target)));
      return new Blob([Uint8Array.from(bytes, (byte) => byte.charCodeAt(0))]);
    },
  };
  return new SummaryPopup(options);
}
