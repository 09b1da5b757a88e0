/* global allowBackend, askBackground, byId, checkBackend, onSubmit, parseBackend, showResult,
   translate, watchSettings */

/** What a header can carry. */
const TOKEN = /^[ -~]*$/;

const backendInput = byId("backend", HTMLInputElement);
const tokenInput = byId("token", HTMLInputElement);

/** A saved token is never shown again, so the field says only that there is one. */
async function showWhetherTokenIsSaved() {
  const backend = parseBackend(backendInput.value) ?? "";
  const isSaved = await askBackground("hasToken", { backend });
  tokenInput.placeholder = isSaved ? translate("optionsTokenSaved") : "";
  byId("forget-token").hidden = !isSaved;
}

watchSettings(({ backend }) => {
  // An address that is being typed survives changes to other settings.
  if (backendInput.defaultValue === backend) return;
  backendInput.value = backendInput.defaultValue = backend;
  void showWhetherTokenIsSaved();
});

backendInput.addEventListener("input", showWhetherTokenIsSaved);

onSubmit(byId("backend-form"), async (button) => {
  const backend = parseBackend(backendInput.value);
  const token = tokenInput.value.trim() || undefined;
  if (!backend) return showResult("backend-result", translate("optionsBadAddress"), false);
  if (!TOKEN.test(token ?? "")) {
    return showResult("backend-result", translate("optionsBadToken"), false);
  }
  showResult("backend-result", translate("backendChecking"), true);
  const isSaved = (await allowBackend(backend)) && button === "save";
  if (isSaved) {
    await askBackground("saveBackend", { backend, token });
    tokenInput.value = "";
    await showWhetherTokenIsSaved();
  }
  const { trouble, text } = await checkBackend(backend, token);
  showResult("backend-result", isSaved ? translate("optionsSaved", text) : text, !trouble);
});

byId("forget-token").addEventListener("click", async () => {
  await askBackground("saveBackend", { backend: backendInput.defaultValue, token: "" });
  tokenInput.focus();
  await showWhetherTokenIsSaved();
  showResult("backend-result", translate("optionsTokenForgotten"), true);
});
