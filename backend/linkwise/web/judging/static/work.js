// Where the judge is, and all that they can do. An answer shows only once the server has saved it.

/** @import { Link, Overview, Progress, Row, Sheet, Task } from "./types.js" */

import { postJson } from "../../static/common/server.js";
import { countDown } from "./countdown.js";
import { announce, inTurn } from "./requests.js";

/** It sends "load" for another document, and "draw" for any change. */
export const changes = new EventTarget();

export const work = {
  judge: "",
  language: "",
  task: /** @type {Task} */ ("pool"),
  tasks: /** @type {Task[]} */ ([]),
  documents: /** @type {Progress[]} */ ([]),
  name: "",
  letters: /** @type {string[]} */ ([]), // by code point, as offsets count
  rows: /** @type {Row[]} */ ([]),
  added: /** @type {Link[]} */ ([]),
  place: 0, // among the rows
};

/** @returns {Row | undefined} */
export const currentRow = () => work.rows[work.place];

export const placeOfDocument = () => work.documents.findIndex(({ name }) => name === work.name);

/** @param {Link} link */
export const anchorText = ({ start, end }) =>
  work.letters.slice(start, end).join("") || "the document as a whole";

/**
 * Take up a task where the judge left it.
 * @param {string} judge
 * @param {string} wanted If it is not on offer, the first task that has work left.
 */
export const begin = (judge, wanted) =>
  inTurn(async () => {
    /** @type {Overview} */
    const overview = await postJson("overview", { judge });
    const tasks = /** @type {Task[]} */ (Object.keys(overview.tasks));
    const task =
      tasks.find((task) => task === wanted) ??
      tasks.find((task) => overview.tasks[task]?.some(isOpen)) ??
      tasks[0];
    const documents = overview.tasks[task] ?? [];
    if (!documents.length) throw new Error("There is nothing to judge. Add some documents.");
    Object.assign(work, { ...overview, task, tasks, documents });
    await load((documents.find(isOpen) ?? documents[0]).name);
    announce("");
  });

/** @param {number} place Among the documents. */
export const turnTo = (place) =>
  work.documents[place] && inTurn(() => load(work.documents[place].name));

/** @param {number} place Among the rows. */
export function select(place) {
  work.place = Math.max(0, Math.min(place, work.rows.length - 1));
  changes.dispatchEvent(new Event("draw"));
  startClock();
}

export const resume = () => inTurn(goToNextOpen);

/**
 * It counts for what is on the screen now, however long earlier answers take to be saved.
 * @param {Record<string, string>} answers By question.
 * @param {Link} [link]
 * @param {() => void} [onSaved]
 */
export function answer(answers, link = currentRow()?.link, onSaved) {
  const request = { ...whose(), document: work.name, link, answers };
  inTurn(async () => {
    announce("Saving…");
    /** @type {Sheet} */
    const sheet = await postJson("answer", request).catch((error) => {
      startClock(); // a server that was restarted counts from the start
      throw error;
    });
    announce("Saved");
    if (request.task !== work.task) return;
    const wasDone = isCurrentDone();
    noteProgress(sheet.progress);
    if (request.document === work.name) {
      for (const row of sheet.links) work.rows[placeOf(row.link)] = row;
      work.added = sheet.added;
    }
    onSaved?.();
    changes.dispatchEvent(new Event("draw"));
    if (!wasDone && isCurrentDone()) resume();
  }, "Not saved.");
}

export const undo = () =>
  inTurn(async () => {
    const { undone } = await postJson("undo", whose());
    announce(undone ? "Undone" : "There is nothing to undo");
    if (undone) inTurn(() => load(undone.document, undone.link));
  }, "Not undone.");

const whose = () => ({ judge: work.judge, task: work.task });

/** @param {Progress} progress */
const isOpen = ({ done, total }) => done < total;

const isCurrentDone = () =>
  work.task === "missing" ? !isOpen(work.documents[placeOfDocument()]) : currentRow()?.is_done;

/** @param {Link} wanted Without a title, any link of that anchor. */
const placeOf = ({ start, end, title }) =>
  work.rows.findIndex(
    ({ link }) => link.start === start && link.end === end && (!title || link.title === title),
  );

/** @param {Progress} progress */
function noteProgress(progress) {
  work.documents = work.documents.map((each) => (each.name === progress.name ? progress : each));
}

/**
 * @param {string} name
 * @param {Link} [link] To go to, in place of the first that is still to do.
 */
async function load(name, link) {
  /** @type {Sheet & {text: string}} */
  const sheet = await postJson("document", { ...whose(), document: name });
  Object.assign(work, { name, letters: [...sheet.text], rows: sheet.links, added: sheet.added });
  noteProgress(sheet.progress);
  changes.dispatchEvent(new Event("load"));
  select(link ? placeOf(link) : work.rows.findIndex((row) => !row.is_done));
}

async function goToNextOpen() {
  const here = placeOfDocument();
  const onward = fromPlace(work.documents, work.task === "missing" ? here + 1 : here);
  const next = onward.find(isOpen);
  if (next?.name !== work.name) return next && load(next.name);
  const row = fromPlace(work.rows, work.place + 1).find((row) => !row.is_done);
  return row ? select(work.rows.indexOf(row)) : load(work.name); // the pool has grown
}

/**
 * All the items, starting at a place and going round.
 * @template Item
 * @param {Item[]} items
 * @param {number} place
 */
const fromPlace = (items, place) => [...items.slice(place), ...items.slice(0, place)];

let latestOpening = 0;

function startClock() {
  const opening = ++latestOpening;
  inTurn(async () => {
    if (opening !== latestOpening) return;
    const link = currentRow()?.link;
    countDown((await postJson("open", { ...whose(), document: work.name, link })).wait);
  });
}
