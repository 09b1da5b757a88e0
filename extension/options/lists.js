/* global askBackground, buildElement, byId, isOnThisMachine, listItem, onSubmit, parseSite,
   readableSite, showList, showResult, siteRules, translate, watchSettings */

// The reader's sites and muted topics.

const siteInput = byId("new-site", HTMLInputElement);

/** @param {SettingsChange} change */
function save(change) {
  return askBackground("changeSettings", change);
}

/**
 * @param {string} site
 * @param {boolean} isOn
 */
function siteItem(site, isOn) {
  const name = readableSite(site);
  const label = translate("toolbarSite", name);
  const toggle = buildElement("input", { type: "checkbox", role: "switch", "aria-label": label });
  toggle.checked = isOn;
  toggle.addEventListener("change", () => save({ sites: { [site]: toggle.checked } }));
  return listItem(name, () => save({ sites: { [site]: null } }), toggle);
}

/** @param {WikiTitle} topic */
function mutedItem(topic) {
  const wiki = buildElement("span", { class: "hint" }, topic.wiki);
  return listItem(topic.title, () => save({ unmute: [topic] }), wiki);
}

watchSettings((settings) => {
  const isRemote = !isOnThisMachine(settings.backend);
  byId("scope").hidden = isRemote;
  byId("remote-note").hidden = !isRemote;
  const rules = siteRules(settings);
  const { compare } = new Intl.Collator();
  const sites = Object.keys(rules).sort((first, second) =>
    compare(readableSite(first), readableSite(second)),
  );
  showList(
    "sites",
    sites.map((site) => siteItem(site, rules[site])),
  );
  const muted = settings.muted.toSorted((first, second) => compare(first.title, second.title));
  showList("muted", muted.map(mutedItem));
});

onSubmit(byId("add-site"), async (button) => {
  const site = parseSite(siteInput.value);
  showResult("site-result", site ? "" : translate("optionsBadSite"), Boolean(site));
  if (!site) return;
  siteInput.value = "";
  await save({ sites: { [site]: button === "on" } });
});
