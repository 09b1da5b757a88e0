// Signs the judge in, and keeps the page in step with their work.

/* global onSubmit */
/** @import { Task, View } from "./types.js" */

import { field, part, showOnly } from "../../static/common/elements.js";
import { ignoreDoubleClicks, listenForKeys } from "./keys.js";
import { missing } from "./missing.js";
import { pool } from "./pool.js";
import { drawToolbar } from "./toolbar.js";
import { onPick } from "./text.js";
import { verdict } from "./verdict.js";
import { begin, changes, resume, select, work } from "./work.js";

/** @type {Record<Task, View>} */
const VIEWS = { pool, verdict, missing };

// With a slash, or the browser would move the focus to the element of that id.
const taskInAddress = () => location.hash.slice("#/".length);

let shown = "";

function load() {
  // For this tab only, so that a reload resumes, and the next person at this machine is asked.
  sessionStorage.setItem("judge", work.judge);
  history.replaceState(null, "", `#/${work.task}`);
  showOnly("data-tasks", work.task);
  for (const link of part("tasks").querySelectorAll("a")) {
    link.hidden = !work.tasks.some((task) => link.hash === `#/${task}`);
    link.ariaCurrent = link.hash === location.hash ? "page" : null;
  }
  part("judge").textContent = work.judge;
  part("task-heading").textContent = VIEWS[work.task].heading;
  part("text").lang = part("title").lang = work.language;
  VIEWS[work.task].load();
  if (shown === `${work.task} ${work.name}`) return; // after an undo, say
  shown = `${work.task} ${work.name}`;
  part("text").scrollTop = 0;
  if (document.activeElement !== part("documents")) VIEWS[work.task].focus();
}

function start() {
  const judge = sessionStorage.getItem("judge");
  if (judge) return begin(judge, taskInAddress());
  showOnly("data-tasks", "none");
  field("name").focus();
}

changes.addEventListener("load", load);
changes.addEventListener("draw", () => {
  drawToolbar();
  VIEWS[work.task].draw();
});
onSubmit(part("welcome"), () => begin(field("name").value, taskInAddress()));
part("leave").addEventListener("click", () => {
  sessionStorage.removeItem("judge");
  location.replace("/");
});
part("up").addEventListener("click", () => select(work.place - 1));
part("down").addEventListener("click", () => select(work.place + 1));
onPick((offset) => VIEWS[work.task].pick(offset));
addEventListener("hashchange", start);
addEventListener("focus", () => work.isAllDone && resume());
listenForKeys();
ignoreDoubleClicks();
start();
