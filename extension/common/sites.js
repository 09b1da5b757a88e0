/* exported siteOf, parseSite, isOnThisMachine, siteRules, isSiteOn, isBackendPage, linksSite,
   linksFrame, permissionFor */

/**
 * The name under which a host's rule is kept.
 * @param {string} hostname
 */
function siteOf(hostname) {
  return hostname.replace(/^www\.(?=.+\..)|\.$/g, "");
}

/**
 * @param {string} typed A host name or a whole address.
 * @returns {string | null} Null where it names no site.
 */
function parseSite(typed) {
  const text = typed.trim().replace(/^\*\./, "");
  const host = URL.parse(text.includes("://") ? text : `http://${text}`)?.hostname ?? "";
  // Browsers read any number as an IP address: "123" as 0.0.0.123.
  if (/^[\d.]+$/.test(host) && !text.includes(host)) return null;
  return /^[a-z\d][\w.-]*$|^\[[\da-f:]+\]$/.test(host) ? siteOf(host) : null;
}

/** @param {string} address */
function isOnThisMachine(address) {
  return /^(localhost|127(\.\d+){3}|\[::1\])$/.test(new URL(address).hostname);
}

/**
 * A permission for a host holds for all its ports.
 * @param {...string} addresses
 */
function permissionFor(...addresses) {
  const urls = addresses.map((address) => new URL(address));
  return { origins: urls.map(({ protocol, hostname }) => `${protocol}//${hostname}/*`) };
}

/** @param {Settings} settings */
function siteRules(settings) {
  return isOnThisMachine(settings.backend) ? settings.sites : settings.remoteSites;
}

/**
 * A site follows its own rule, else that of its nearest parent domain.
 * @param {Settings} settings
 * @param {string} site
 * @returns {boolean | null} Null where there is neither.
 */
function ruleFor(settings, site) {
  const rules = siteRules(settings);
  for (const labels = site.split("."); labels.length; labels.shift()) {
    const domain = labels.join(".");
    if (Object.hasOwn(rules, domain)) return rules[domain];
  }
  return null;
}

/**
 * @param {Settings} settings
 * @param {string} site
 */
function isSiteOn(settings, site) {
  return ruleFor(settings, site) ?? (settings.scope === "all" && isOnThisMachine(settings.backend));
}

/**
 * This machine has several names, and a backend behind a proxy may share its host with other pages.
 * @param {Settings} settings
 * @param {string} address
 */
function isBackendPage({ backend }, address) {
  const [home, page] = [new URL(`${backend}/`), new URL(address)];
  if (isOnThisMachine(backend) && isOnThisMachine(address)) page.hostname = home.hostname;
  return `${page.origin}${page.pathname}/`.startsWith(home.href);
}

/**
 * Whether a page's text may go to the backend. The backend's own pages bring their own links.
 * @param {Settings} settings
 * @param {string} address
 */
function linksSite(settings, address) {
  const site = siteOf(new URL(address).hostname);
  return settings.enabled && !isBackendPage(settings, address) && isSiteOn(settings, site);
}

/**
 * A frame follows the page that it is in, unless the reader has turned its own site off.
 * @param {Settings} settings
 * @param {string} pageAddress
 * @param {string} frameAddress
 */
function linksFrame(settings, pageAddress, frameAddress) {
  const isOff = ruleFor(settings, siteOf(new URL(frameAddress).hostname)) === false;
  return linksSite(settings, pageAddress) && !isOff && !isBackendPage(settings, frameAddress);
}
