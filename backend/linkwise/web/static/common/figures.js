// Numbers, as words and as bars.

/* global buildElement */

/** @param {number} value */
export const number = (value) => value.toLocaleString("en", { maximumFractionDigits: 2 });

/** @param {number} share */
export function percent(share) {
  if (share > 0 && share < 0.005) return "<1%";
  return `${Math.round(share * 100)}%`;
}

/**
 * @param {number} amount
 * @param {string} noun
 */
export const count = (amount, noun) => `${number(amount)} ${noun}${amount === 1 ? "" : "s"}`;

/**
 * @param {number} share How full it is.
 * @param {string} [label]
 */
export function meter(share, label = percent(share)) {
  const element = buildElement("span", { class: "meter" }, buildElement("span", {}, label));
  element.style.setProperty("--share", String(share));
  return element;
}
