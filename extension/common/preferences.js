/* global askBackground, watchSettings */

// A radio button or switch with a `name` edits the setting of that name, with no Save button.

document.addEventListener("change", ({ target }) => {
  if (!(target instanceof HTMLInputElement) || !target.name) return;
  const value = target.type === "checkbox" ? target.checked : target.value;
  void askBackground("changeSettings", { [target.name]: value });
});

watchSettings((settings) => {
  for (const [name, value] of Object.entries(settings)) {
    for (const input of Array.from(document.getElementsByName(name))) {
      if (input instanceof HTMLInputElement) {
        input.checked = value === true || value === input.value;
      }
    }
  }
});
