// A question is a fieldset that is named for it, whose buttons' values are the answers.

import { part } from "../../static/common/elements.js";
import { answer } from "./work.js";

/**
 * @param {string} question
 * @returns {(given: string | null | undefined, isAsked: boolean) => void} Shows the saved answer.
 */
export function ask(question) {
  const buttons = part(question).querySelectorAll("button");
  for (const button of buttons) {
    button.addEventListener("click", () => answer({ [question]: button.value }));
  }
  return (given, isAsked) => {
    for (const button of buttons) {
      button.ariaPressed = `${button.value === given}`;
      button.disabled = !isAsked;
    }
  };
}
