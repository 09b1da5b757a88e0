/* global askBackground, buildElement, byId, changeFromFile, loadSettings, settingsToFile,
   showResult, translate */

const fileInput = byId("import-file", HTMLInputElement);

byId("export").addEventListener("click", async () => {
  const file = new Blob([settingsToFile(await loadSettings())], { type: "application/json" });
  const href = URL.createObjectURL(file);
  buildElement("a", { href, download: "linkwise-settings.json" }).click();
});

byId("import").addEventListener("click", () => fileInput.click());

fileInput.addEventListener("change", async () => {
  const change = changeFromFile((await fileInput.files?.[0]?.text()) ?? "");
  fileInput.value = "";
  if (!change) return showResult("import-result", translate("optionsBadFile"), false);
  await askBackground("changeSettings", change);
  const { sites, siteLists, mute = [] } = change;
  const named = Object.keys({ ...sites, ...siteLists?.sites, ...siteLists?.remoteSites });
  const message = siteLists ? "optionsImported" : "optionsImportedLists";
  showResult("import-result", translate(message, `${named.length}`, `${mute.length}`), true);
});
