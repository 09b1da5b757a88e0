// The geometry of the graph. The server lays topics out as points; only the page knows how much
// room their labels take.

/** @typedef {{x: number, y: number}} Point */
/** @typedef {{width: number, height: number}} Size */

const GAP_PX = 12;
/** Labels cover at most this share of the frame, which leaves room to see the lines. */
const COVERAGE = 0.4;
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));
const SPIRAL_STEP_PX = 6;
const SPIRAL_POINTS = 20_000;

/**
 * @param {Size[]} labels
 * @param {number} width
 */
export function heightFor(labels, width) {
  const areas = labels.map((label) => (label.width + GAP_PX) * (label.height + GAP_PX));
  return Math.ceil(areas.reduce((sum, area) => sum + area, 0) / COVERAGE / width);
}

/**
 * @param {Point} centre
 * @param {Size} label
 * @param {Size} frame
 */
export function keepInside({ x, y }, label, frame) {
  /** @type {(value: number, margin: number, length: number) => number} */
  const clamp = (value, margin, length) => Math.max(margin, Math.min(value, length - margin));
  return {
    x: clamp(x, label.width / 2, frame.width),
    y: clamp(y, label.height / 2, frame.height),
  };
}

/**
 * Each label in turn takes the free place nearest to its point.
 * @param {Point[]} points From 0 to 1.
 * @param {Size[]} labels
 * @param {Size} frame
 * @returns {Point[]} Their centres.
 */
export function spreadOut(points, labels, frame) {
  /** @type {Point[]} */
  const centres = [];
  for (const [index, label] of labels.entries()) {
    const home = { x: points[index].x * frame.width, y: points[index].y * frame.height };
    /** @param {Point} place */
    const isFree = (place) =>
      centres.every(
        ({ x, y }, other) =>
          Math.abs(x - place.x) >= (label.width + labels[other].width) / 2 + GAP_PX ||
          Math.abs(y - place.y) >= (label.height + labels[other].height) / 2 + GAP_PX,
      );
    let place = keepInside(home, label, frame);
    for (let step = 1; step < SPIRAL_POINTS && !isFree(place); step++) {
      const [radius, angle] = [SPIRAL_STEP_PX * Math.sqrt(step), GOLDEN_ANGLE * step];
      const next = { x: home.x + radius * Math.cos(angle), y: home.y + radius * Math.sin(angle) };
      place = keepInside(next, label, frame);
    }
    centres.push(place);
  }
  return centres;
}

/**
 * Where an arrow key leads: straight ahead counts as nearer than off to the side.
 * @param {Point[]} centres
 * @param {number} from
 * @param {Point} direction
 */
export function nearestToward(centres, from, direction) {
  const costs = centres.map((centre) => {
    const [x, y] = [centre.x - centres[from].x, centre.y - centres[from].y];
    const ahead = x * direction.x + y * direction.y;
    return ahead > 0 ? ahead + 2 * Math.abs(x * direction.y + y * direction.x) : Infinity;
  });
  const least = Math.min(...costs);
  return least < Infinity ? costs.indexOf(least) : from;
}
