/* global translate */
/* exported showBadge */

/** @type {Partial<Record<PageState, string>>} */
const TROUBLE_TITLES = {
  backendDown: "titleNoBackend",
  backendFailed: "titleNoBackend",
  backendLocked: "titleLocked",
  backendBusy: "titleBusy",
};

/**
 * @param {number} tabId
 * @param {PageState} state
 * @param {number} count
 */
async function showBadge(tabId, state, count) {
  let badge = { text: "", color: "#0a6b64", title: "Linkwise" };
  if (state === "off") {
    badge = { text: translate("badgeOff"), color: "#565d66", title: translate("titleOff") };
  } else if (TROUBLE_TITLES[state]) {
    badge = { text: "!", color: "#b3261e", title: translate(TROUBLE_TITLES[state]) };
  } else if (count) {
    badge.text = count > 999 ? "999+" : String(count);
    badge.title = translate("titleLinked", String(count));
  }
  // The tab may have closed since it reported.
  await Promise.allSettled([
    chrome.action.setBadgeText({ tabId, text: badge.text }),
    chrome.action.setBadgeBackgroundColor({ tabId, color: badge.color }),
    chrome.action.setTitle({ tabId, title: badge.title }),
  ]);
}
