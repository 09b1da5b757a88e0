// The toolbar above the panes: the documents, progress and undo.

/** @import { Progress } from "./types.js" */

import { field, part } from "../../static/common/elements.js";
import { count, number } from "../../static/common/figures.js";
import { placeOfDocument, resume, turnTo, undo, work } from "./work.js";

const picker = /** @type {HTMLSelectElement} */ (part("documents"));

/** Whether the picker is being stepped through by the arrow keys, and so must keep the focus. */
let isStepping = false;

export function drawToolbar() {
  picker.length = work.documents.length;
  for (const [place, progress] of work.documents.entries()) {
    const [option, label] = [picker.options[place], labelOf(progress)];
    if (option.textContent !== label) option.textContent = label;
  }
  const place = (picker.selectedIndex = placeOfDocument());
  field("back").disabled = place === 0;
  field("forward").disabled = place === work.documents.length - 1;

  const done = work.documents.reduce((sum, each) => sum + each.done, 0);
  const total = work.documents.reduce((sum, each) => sum + each.total, 0);
  Object.assign(part("progress"), { max: total || 1, value: done });
  const noun = work.task === "missing" ? "document" : "link";
  part("count").textContent = `${number(done)} of ${count(total, noun)}`;
  if (total && work.isAllDone) part("count").append(". All done, thank you!");
}

/** @param {Progress} progress */
function labelOf({ name, done, total }) {
  if (total && done === total) return `${name} ✓`;
  return work.task === "missing" ? name : `${name} (${done} of ${total})`;
}

picker.addEventListener("keydown", ({ key, altKey }) => {
  isStepping = key.startsWith("Arrow") && !altKey;
});
picker.addEventListener("pointerdown", () => (isStepping = false));
picker.addEventListener("change", () => {
  if (!isStepping) picker.blur();
  turnTo(picker.selectedIndex);
});
part("back").addEventListener("click", () => turnTo(placeOfDocument() - 1));
part("forward").addEventListener("click", () => turnTo(placeOfDocument() + 1));
part("resume").addEventListener("click", resume);
part("undo").addEventListener("click", undo);
