// Where the judge is, and all that they can do. An answer shows only once the server has saved it.

/** @import { Link, Overview, Progress, Row, Span, DocumentState, Step, Task } from "./types.js" */

import { postJson } from "../../static/common/server.js";
import { countDown } from "./countdown.js";
import { announce, ignorePress, inTurn } from "./requests.js";

/** Nobody reads a link this fast, so a quicker press was meant for the link before. */
const GLANCE_MS = 300;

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
  isAllDone: false, // only the server can tell, since the pool may grow at any time
};

/** Answers are ignored until this time, because the page has just moved on by itself. */
let answerableAt = 0;

/** @type {Step | null} The step of an undo that is not confirmed yet. A retry names it again. */
let undoing = null;

/** @returns {Row | undefined} */
export const currentRow = () => work.rows[work.place];

export const placeOfDocument = () => work.documents.findIndex(({ name }) => name === work.name);

/** @param {Span} span */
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
    takeOverview(overview, task);
    undoing = null;
    answerableAt = 0;
    await load(firstOpen().name);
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
 * @param {() => void} [check] Runs once earlier answers are saved, and may throw to refuse this one.
 */
export function answer(answers, link = currentRow()?.link, check) {
  if (performance.now() < answerableAt) return ignorePress();
  const request = { ...onScreen(), link, answers };
  inTurn(async () => {
    check?.();
    await save(request);
  }, "Not saved.");
}

/**
 * Call it within a turn.
 * @param {ReturnType<typeof onScreen> & {link?: Link, answers: Record<string, string>}} request
 */
export async function save(request) {
  announce("Saving…");
  undoing = null;
  /** @type {DocumentState} */
  const reply = await postJson("answer", request).catch((error) => {
    startClock(); // a server that was restarted counts from the start
    throw error;
  });
  announce("Saved");
  if (request.task !== work.task) return;
  const [wasDone, added] = [isCurrentDone(), work.added.length];
  noteProgress(reply.progress);
  if (request.document === work.name) {
    for (const row of reply.links) work.rows[placeOf(row.link)] = row;
    work.added = reply.added;
  }
  changes.dispatchEvent(new Event("draw"));
  // In each case, the button that was pressed now means something else.
  if (!wasDone && isCurrentDone()) moveOn();
  else if (wasDone !== isCurrentDone() || work.added.length < added) awaitGlance();
}

function moveOn() {
  answerableAt = Infinity;
  inTurn(() => goToNextOpen().finally(awaitGlance));
}

function awaitGlance() {
  answerableAt = performance.now() + GLANCE_MS;
}

export const undo = () =>
  inTurn(async () => {
    undoing ??= (await postJson("last-step", whose())).step;
    if (!undoing) return announce("There is nothing to undo");
    const { is_undone } = await postJson("undo", { ...whose(), step: undoing.number });
    await load(undoing.document, undoing.link);
    undoing = null;
    announce(is_undone ? "Undone" : "Not undone: you have answered since, in another window");
  }, "Undo did not finish. It is safe to press again.");

export const onScreen = () => ({ ...whose(), document: work.name });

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
  if (isOpen(progress)) work.isAllDone = false;
  work.documents = work.documents.map((each) => (each.name === progress.name ? progress : each));
}

/**
 * @param {string} name
 * @param {Link} [link] To go to, in place of the first that is still to do.
 */
async function load(name, link) {
  /** @type {DocumentState & {text: string}} */
  const reply = await postJson("document", { ...whose(), document: name });
  Object.assign(work, { name, letters: [...reply.text], rows: reply.links, added: reply.added });
  noteProgress(reply.progress);
  changes.dispatchEvent(new Event("load"));
  select(link ? placeOf(link) : work.rows.findIndex((row) => !row.is_done));
}

async function goToNextOpen() {
  const here = placeOfDocument();
  const onward = fromPlace(work.documents, work.task === "missing" ? here + 1 : here);
  const next = onward.find(isOpen);
  if (!next) return lookForMore();
  if (next.name !== work.name) return load(next.name);
  const row = fromPlace(work.rows, work.place + 1).find((row) => !row.is_done);
  return row ? select(work.rows.indexOf(row)) : load(work.name); // the pool has grown
}

/** Links and documents may have been added since the judge began. */
async function lookForMore() {
  takeOverview(await postJson("overview", { judge: work.judge }), work.task);
  if (work.isAllDone && placeOfDocument() >= 0) changes.dispatchEvent(new Event("draw"));
  else await load(firstOpen().name);
}

/**
 * @param {Overview} overview
 * @param {Task} task
 */
function takeOverview(overview, task) {
  const [tasks, documents] = [Object.keys(overview.tasks), overview.tasks[task] ?? []];
  if (!documents.length) throw new Error("There is nothing to judge. Add some documents.");
  Object.assign(work, { ...overview, task, tasks, documents, isAllDone: !documents.some(isOpen) });
}

const firstOpen = () => work.documents.find(isOpen) ?? work.documents[0];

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
    countDown((await postJson("open", { ...onScreen(), link })).wait);
  });
}
