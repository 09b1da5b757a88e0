// Hands the reader a result, through the clipboard or as a file.

/* global buildElement */

/** Time for the browser to read a file that it was told to save. */
const FILE_LIFE_MS = 60_000;

/** @param {Promise<string>} text The clipboard must be claimed during the click, not after. */
export async function copy(text) {
  const content = text.then((text) => new Blob([text], { type: "text/plain" }));
  try {
    await navigator.clipboard.write([new ClipboardItem({ "text/plain": content })]);
  } catch (cause) {
    await content;
    throw new Error("The browser does not allow copying here.", { cause });
  }
  return "Copied.";
}

/**
 * @param {Promise<BlobPart>} content
 * @param {string} name
 */
export async function download(content, name) {
  const href = URL.createObjectURL(new Blob([await content], { type: "application/octet-stream" }));
  buildElement("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), FILE_LIFE_MS);
  return `Downloaded ${name}.`;
}

/**
 * @param {HTMLElement} status
 * @param {Promise<string>} saving
 */
export async function report(status, saving) {
  status.classList.remove("trouble");
  status.textContent = "Working…";
  status.textContent = await saving.catch((/** @type {Error} */ error) => {
    status.classList.add("trouble");
    return error.message;
  });
}
