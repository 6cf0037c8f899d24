// A live update is a row of parts, each of which takes the place of the element with its id.
import { markFocus } from "../focus.js";
import { Idiomorph } from "../vendor/idiomorph.js";

export const parsed = (html) => new DOMParser().parseFromString(html, "text/html");

/** The terrain is no part, so a game that has moved to another map needs the whole page. */
export const hasNewMap = (fresh) => fresh.getElementById("position")?.dataset.chart !== document.getElementById("position")?.dataset.chart;

/** `isTyping` says whether the focused field in a part must keep what is in it. */
export function drawParts(fresh, isTyping = () => false) {
  const restoreFocus = markFocus();
  for (const element of fresh.querySelectorAll("[data-part]")) {
    const old = document.getElementById(element.id);
    if (element.id === "position") old.replaceWith(element);
    else {
      Idiomorph.morph(old, element, {
        ignoreActiveValue: isTyping(element),
        callbacks: { beforeAttributeUpdated: (name) => name !== "open" },
      });
    }
  }
  restoreFocus();
}
