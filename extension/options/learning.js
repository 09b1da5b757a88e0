/* global askBackground, buildElement, byId, isOnThisMachine, listItem, showList, showResult,
   translate, watchSettings */

const keptAnswers = byId("kept", HTMLDetailsElement);

/** @param {FeedbackEntry} entry */
function answerItem({ id, wiki, title, verdict, correct_title: correct }) {
  const said = translate(verdict === "known" ? "popupMute" : "popupWrongArticle");
  const details = [correct ? translate("optionsCorrected", correct) : said, wiki].join(" · ");
  const erase = () => showAnswers(askBackground("eraseVerdict", { id }));
  return listItem(title, erase, buildElement("span", { class: "hint" }, details));
}

/** @param {Promise<unknown>} [erasing] Shown when this has ended. */
async function showAnswers(erasing) {
  if (!keptAnswers.open) return;
  try {
    await erasing;
    const entries = await askBackground("listVerdicts", {});
    showList("answers", entries.map(answerItem));
    showResult("answers-result", translate("optionsAnswers", String(entries.length)), true);
    byId("erase-answers").hidden = !entries.length;
  } catch (error) {
    const { message } = /** @type {Error} */ (error);
    showResult("answers-result", translate("optionsAnswersFailed", message), false);
  }
}

watchSettings(({ backend }) => {
  const isRemote = !isOnThisMachine(backend);
  byId("learning").hidden = isRemote;
  byId("learning-note").hidden = !isRemote;
});

keptAnswers.addEventListener("toggle", () => showAnswers());
// The reader may have been away, answering more.
window.addEventListener("focus", () => showAnswers());
byId("erase-answers").addEventListener("click", () => {
  byId("answers").focus();
  return showAnswers(askBackground("eraseAllVerdicts", {}));
});
