/* global askBackground, buildElement, byId, isOnThisMachine, listItem, listsFromFile, listsToFile,
   loadSettings, onSubmit, parseSite, showList, showResult, siteRules, translate,
   watchSettings */

// The reader's sites and muted topics.

const siteInput = byId("new-site", HTMLInputElement);
const fileInput = byId("import-file", HTMLInputElement);

/** @param {SettingsChange} change */
function save(change) {
  return askBackground("changeSettings", change);
}

/**
 * @param {string} site
 * @param {boolean} isOn
 */
function siteItem(site, isOn) {
  const label = translate("toolbarSite", site);
  const toggle = buildElement("input", { type: "checkbox", role: "switch", "aria-label": label });
  toggle.checked = isOn;
  toggle.addEventListener("change", () => save({ sites: { [site]: toggle.checked } }));
  return listItem(site, () => save({ sites: { [site]: null } }), toggle);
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
  const sites = Object.keys(rules).sort();
  showList(
    "sites",
    sites.map((site) => siteItem(site, rules[site])),
  );
  const { compare } = new Intl.Collator();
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

byId("export").addEventListener("click", async () => {
  const file = new Blob([listsToFile(await loadSettings())], { type: "application/json" });
  buildElement("a", { href: URL.createObjectURL(file), download: "linkwise-lists.json" }).click();
});

byId("import").addEventListener("click", () => fileInput.click());

fileInput.addEventListener("change", async () => {
  const lists = listsFromFile((await fileInput.files?.[0]?.text()) ?? "");
  fileInput.value = "";
  if (!lists) return showResult("import-result", translate("optionsBadFile"), false);
  await save(lists);
  const counts = [Object.keys(lists.sites).length, lists.mute.length].map(String);
  showResult("import-result", translate("optionsImported", ...counts), true);
});
