/* global buildButton, buildElement */
/** @import {TopicMap} from "./types.js" */
/** @import {Point} from "./placement.js" */

import { percent } from "../common/figures.js";
import { makeDraggable } from "./dragging.js";
import { heightFor, keepInside, nearestToward, spreadOut } from "./placement.js";

const SVG = "http://www.w3.org/2000/svg";
const KEY_STEP_PX = 16;
/** So many of the topics, from the top, stand out. */
const LEADING_SHARE = 0.25;
/** @type {Record<string, Point>} */
const ARROWS = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

/** Topics are buttons, so that text, focus and screen readers need no help; relations are lines. */
export class TopicGraph {
  #element;
  #choose;
  /** @type {TopicMap} */
  #map = { topics: [], relations: [] };
  /** @type {HTMLButtonElement[]} */
  #nodes = [];
  /** @type {SVGLineElement[]} */
  #lines = [];
  /** @type {Point[]} In pixels. */
  #centres = [];
  #arrangedWidth = 0;

  /**
   * @param {HTMLElement} element
   * @param {(title: string) => void} choose
   */
  constructor(element, choose) {
    this.#element = element;
    this.#choose = choose;
    // A frame later, because arranging sets the height that is being observed.
    new ResizeObserver(() => requestAnimationFrame(() => this.#arrange())).observe(element);
  }

  /** @param {TopicMap} map */
  draw(map) {
    this.#map = map;
    this.#nodes = map.topics.map((_, index) => this.#buildNode(index));
    this.#lines = map.relations.map(({ relatedness }) => {
      const line = document.createElementNS(SVG, "line");
      line.style.setProperty("--relatedness", String(relatedness));
      return line;
    });
    const drawing = document.createElementNS(SVG, "svg");
    drawing.ariaHidden = "true";
    drawing.append(...this.#lines);
    this.#element.replaceChildren(drawing, ...this.#nodes);
    this.#highlight(-1);
    this.#arrangedWidth = 0;
    this.#arrange();
  }

  /**
   * Pointing at an element, or focusing it, picks out one topic and its relations.
   * @param {HTMLElement} element
   * @param {number} index
   */
  highlightFrom(element, index) {
    for (const type of ["pointerenter", "focusin"]) {
      element.addEventListener(type, () => this.#highlight(index));
    }
    for (const type of ["pointerleave", "focusout"]) {
      element.addEventListener(type, () => this.#highlight(-1));
    }
  }

  /** @param {number} index */
  #buildNode(index) {
    const { topics } = this.#map;
    const { title, score } = topics[index];
    const related = Array.from(
      this.#neighbours(index),
      ([other, relatedness]) => `${topics[other].title} ${percent(relatedness)}`,
    );
    const node = buildButton("", () => this.#choose(title), {
      tabindex: index ? "-1" : "0",
      "aria-description": `Related to ${related.join(", ") || "no other topic"}`,
    });
    node.append(buildElement("bdi", {}, title));
    node.classList.toggle("leading", index < topics.length * LEADING_SHARE);
    node.style.setProperty("--weight", String(score / topics[0].score));
    node.addEventListener("keydown", (event) => this.#onKey(event, index));
    node.addEventListener("focus", () => {
      for (const other of this.#nodes) other.tabIndex = other === node ? 0 : -1;
    });
    this.highlightFrom(node, index);
    makeDraggable(node, (by) => this.#move(index, by));
    return node;
  }

  /**
   * @param {number} index
   * @returns {Map<number, number>} The relatedness of each.
   */
  #neighbours(index) {
    return new Map(
      this.#map.relations
        .filter(({ source, target }) => source === index || target === index)
        .map(({ source, target, relatedness }) => [
          source === index ? target : source,
          relatedness,
        ]),
    );
  }

  /** @param {number} index -1 for none. */
  #highlight(index) {
    const neighbours = this.#neighbours(index);
    this.#element.classList.toggle("highlighting", index >= 0);
    this.#nodes.forEach((node, other) => {
      const relatedness = neighbours.get(other);
      node.classList.toggle("lit", other === index || relatedness !== undefined);
      node.dataset.relatedness = relatedness === undefined ? "" : percent(relatedness);
    });
    this.#map.relations.forEach(({ source, target }, line) => {
      this.#lines[line].classList.toggle("lit", source === index || target === index);
    });
  }

  /**
   * @param {KeyboardEvent} event
   * @param {number} index
   */
  #onKey(event, index) {
    const arrow = ARROWS[event.key];
    if (!arrow || event.altKey || event.metaKey) return;
    event.preventDefault();
    if (event.shiftKey) this.#move(index, { x: arrow.x * KEY_STEP_PX, y: arrow.y * KEY_STEP_PX });
    else this.#nodes[nearestToward(this.#centres, index, arrow)].focus();
  }

  /**
   * @param {number} index
   * @param {Point} by
   */
  #move(index, by) {
    const { x, y } = this.#centres[index];
    const moved = { x: x + by.x, y: y + by.y };
    this.#centres[index] = keepInside(moved, sizeOf(this.#nodes[index]), sizeOf(this.#element));
    this.#position();
  }

  /** While the width stays, so do the places that the reader gave the topics. */
  #arrange() {
    const { width } = sizeOf(this.#element);
    if (!width || width === this.#arrangedWidth) return;
    this.#arrangedWidth = width;
    const sizes = this.#nodes.map(sizeOf);
    this.#element.style.minHeight = `${heightFor(sizes, width)}px`;
    this.#centres = spreadOut(this.#map.topics, sizes, sizeOf(this.#element));
    this.#position();
  }

  #position() {
    this.#centres.forEach(({ x, y }, index) => {
      this.#nodes[index].style.translate = `calc(${x}px - 50%) calc(${y}px - 50%)`;
    });
    this.#map.relations.forEach(({ source, target }, index) => {
      const [from, to] = [this.#centres[source], this.#centres[target]];
      for (const [name, value] of Object.entries({ x1: from.x, y1: from.y, x2: to.x, y2: to.y })) {
        this.#lines[index].setAttribute(name, String(value));
      }
    });
  }
}

/** @param {HTMLElement} element */
const sizeOf = (element) => ({ width: element.offsetWidth, height: element.offsetHeight });
