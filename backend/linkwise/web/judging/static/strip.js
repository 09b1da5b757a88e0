// The strip above the panes: the documents, progress and undo.

import { field, part } from "../../static/common/elements.js";
import { count, number } from "../../static/common/figures.js";
import { placeOfDocument, resume, turnTo, undo, work } from "./work.js";

const picker = /** @type {HTMLSelectElement} */ (part("documents"));

export function loadStrip() {
  picker.replaceChildren(
    ...work.documents.map(({ name, done, total }) => new Option(labelOf(name, done, total))),
  );
}

export function drawStrip() {
  const place = (picker.selectedIndex = placeOfDocument());
  const here = work.documents[place];
  picker.options[place].text = labelOf(here.name, here.done, here.total);
  field("back").disabled = place === 0;
  field("forward").disabled = place === work.documents.length - 1;

  const done = work.documents.reduce((sum, each) => sum + each.done, 0);
  const total = work.documents.reduce((sum, each) => sum + each.total, 0);
  Object.assign(part("progress"), { max: total || 1, value: done });
  const noun = work.task === "missing" ? "document" : "link";
  part("count").textContent = `${number(done)} of ${count(total, noun)}`;
  if (total && done === total) part("count").append(". All done, thank you!");
  field("resume").disabled = done === total;
}

/**
 * @param {string} name
 * @param {number} done
 * @param {number} total
 */
function labelOf(name, done, total) {
  if (total && done === total) return `${name} ✓`;
  return work.task === "missing" ? name : `${name} (${done} of ${total})`;
}

picker.addEventListener("change", () => turnTo(picker.selectedIndex));
part("back").addEventListener("click", () => turnTo(placeOfDocument() - 1));
part("forward").addEventListener("click", () => turnTo(placeOfDocument() + 1));
part("resume").addEventListener("click", resume);
part("undo").addEventListener("click", undo);
