// Copies or downloads the document with the links on show.

import { field, part } from "../common/elements.js";
import { copy, download, report } from "../common/saving.js";
import { documentName } from "./source.js";

const LISTINGS = ["json", "csv"];
/** @type {Record<string, string>} Where it is not the format's name. */
const FILE_EXTENSIONS = { markdown: "md", wikitext: "wiki" };
/** Without it, a browser would guess the saved file's encoding. */
const PAGE_START = '<!doctype html>\n<meta charset="utf-8">\n';

const output = field("output");
const status = part("saved-links");
let inputFormat = "text";

/**
 * Plain text can become any markup. Markup stays what it is.
 * @param {string} format Of the document.
 */
export function offerOutputs(format) {
  status.textContent = "";
  if (format === inputFormat) return;
  inputFormat = format;
  for (const option of output.querySelectorAll("option")) {
    option.disabled = format !== "text" && ![format, ...LISTINGS].includes(option.value);
  }
  if (format !== "text") output.value = format;
}

/** @param {(fields: object) => Promise<{output: string, output_bytes?: string}>} link */
export function startExport(link) {
  const write = () => link({ output: output.value });
  part("copy").addEventListener("click", () => {
    const text = write().then((reply) => reply.output);
    return report(status, copy(text));
  });
  part("download").addEventListener("click", () => {
    const name = `${documentName()}-linked.${FILE_EXTENSIONS[output.value] ?? output.value}`;
    const becomesPage = inputFormat === "text" && output.value === "html";
    const content = write().then((reply) => {
      if (becomesPage) return PAGE_START + reply.output;
      // A file comes back as bytes, in the encoding that it had.
      return reply.output_bytes ? fromBase64(reply.output_bytes) : reply.output;
    });
    return report(status, download(content, name));
  });
}

/** @param {string} base64 */
const fromBase64 = (base64) => Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0));
