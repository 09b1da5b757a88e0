// The document in hand: typed text, or a file. A file goes to the server as it is, since the
// server knows how to read its encoding.

/* global buildElement */

import { field, part } from "../common/elements.js";
import { count } from "../common/figures.js";
import { TYPING_PAUSE_MS } from "../common/pane.js";
import { call } from "../common/server.js";
import { inWiki } from "./wikis.js";

/** In base64 this fills a request. A larger file is not even read. */
const MAX_FILE_MIB = 3;
const FORMAT_OF_NAME = Object.entries({
  html: /\.x?html?$/i,
  markdown: /\.(mdx?|markdown)$/i,
  wikitext: /\.(wiki|wikitext|mediawiki)$/i,
});
const NAME_OF_MANY_DOCUMENTS = /\.(csv|tsv|jsonl?|ndjson)$/i;
const USE_THE_COMMAND = "Use “linkwise annotate”";

const text = field("text");
const format = field("format");
/** @type {File | null} */
let file = null;
let formatOfText = "text"; // while a file is open
/** @type {(pause?: number) => void} */
let onChange;
/** The sample, or a story from the extension. The reader can have either again. */
let givenText = "";

/** Whether the reader has typed or pasted text, which nothing stores. */
const hasOwnText = () => /\S/.test(text.value) && text.value !== givenText;

export const hasDocument = () => file !== null || /\S/.test(text.value);

export const documentFormat = () => format.value;

/** What the names of downloads start with. */
export const documentName = () => file?.name.replace(/\.[^.]*$/, "") || "text";

/** The fields of a request to /document that say what to read. */
export async function documentFields() {
  const fields = inWiki({ format: format.value });
  if (!file) return { ...fields, source: text.value };
  return { ...fields, id: file.name, bytes: await base64(file) };
}

/** @param {string} story Plain text. */
export function setText(story) {
  text.value = story;
  givenText = text.value; // which has its own line ends
  format.value = "text";
  setFile(null);
}

export async function useSample() {
  const [textBefore, fileBefore] = [text.value, file];
  try {
    const sample = await (await call("/static/sample.txt")).text();
    if (text.value === textBefore && file === fileBefore) setText(sample.trim());
  } catch (error) {
    showNotice(/** @type {Error} */ (error).message);
  }
}

/** @param {typeof onChange} listener */
export function startSource(listener) {
  onChange = listener;
  const chooser = field("chooser");
  text.addEventListener("input", () => onChange(TYPING_PAUSE_MS));
  format.addEventListener("change", () => onChange());
  part("open").addEventListener("click", () => chooser.click());
  chooser.addEventListener("change", () => {
    openFile([...(chooser.files ?? [])]);
    chooser.value = ""; // or the same file could not be chosen again
  });
  part("sample").addEventListener("click", () => {
    if (!hasOwnText() || confirm("Replace your text with the sample?")) void useSample();
  });
  part("clear").addEventListener("click", () => {
    if (file && hasOwnText()) {
      format.value = formatOfText;
      setFile(null);
    } else setText("");
    text.focus();
  });
  addEventListener("beforeunload", (event) => hasOwnText() && event.preventDefault());
  acceptDrops(part("source"));
}

/** @param {HTMLElement} zone Lights up, though a file may be dropped anywhere on the page. */
function acceptDrops(zone) {
  for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
    addEventListener(type, (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      zone.classList.toggle("dropping", type === "dragover");
      if (type !== "drop") return;
      if (zone.hidden) location.hash = "annotate";
      openFile([...event.dataTransfer.files]);
    });
  }
}

/** @param {File[]} files */
function openFile([chosen, ...others]) {
  if (!chosen) return;
  if (chosen.size > MAX_FILE_MIB * 2 ** 20) {
    return showNotice(`${chosen.name} is larger than ${MAX_FILE_MIB} MiB. ${USE_THE_COMMAND}.`);
  }
  if (NAME_OF_MANY_DOCUMENTS.test(chosen.name)) {
    return showNotice(`${chosen.name} is a table or JSON, not one document. ${USE_THE_COMMAND}.`);
  }
  if (!file) formatOfText = format.value;
  format.value = FORMAT_OF_NAME.find(([, name]) => name.test(chosen.name))?.[0] ?? "text";
  setFile(chosen);
  if (others.length) {
    showNotice(`Only this one of ${others.length + 1} files is open. ${USE_THE_COMMAND} for many.`);
  }
}

/** @param {File | null} chosen */
function setFile(chosen) {
  file = chosen;
  text.hidden = file !== null;
  part("clear").textContent = file && hasOwnText() ? "Back to your text" : "Clear";
  showNotice("");
  onChange();
}

/** @param {string} trouble Shown beside the name of the open file, if there is one. */
function showNotice(trouble) {
  const name = file && buildElement("bdi", {}, file.name);
  const size = file && buildElement("span", { class: "hint" }, count(file.size, "byte"));
  const notice = trouble && buildElement("span", { class: "trouble" }, trouble);
  part("file").replaceChildren(...[name, size, notice].flatMap((piece) => piece || []));
}

/**
 * @param {File} file
 * @returns {Promise<string>}
 */
function base64(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(",")[1] ?? "");
    reader.onerror = () => reject(new Error(`${file.name} can’t be read. Open it again.`));
    reader.readAsDataURL(file);
  });
}
