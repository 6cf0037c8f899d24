// The replay: fetches the frame that the slider points at, and draws it.
import { drawParts, hasNewMap, parsed } from "../play/parts.js";
import { Pointer } from "../play/pointer.js";
import "../play/tabs.js";

const FRAME_MS = 1400;
const [board, slider, roll, map] = ["board", "frame", "roll", "map"].map((id) => document.getElementById(id));
const pointer = map && new Pointer(map, board.dataset.shelf);
let shown = slider.value;
let rolling = null;

/** One request at a time: while the slider is dragged, the frames in between are skipped. */
async function follow() {
  if (board.ariaBusy === "true") return;
  board.ariaBusy = "true";
  try {
    while (shown !== slider.value) {
      const wanted = slider.value;
      const response = await fetch(`?frame=${wanted}&parts`);
      const fresh = response.ok && parsed(await response.text());
      if (!fresh || hasNewMap(fresh)) return location.assign(`?frame=${wanted}`);
      drawParts(fresh);
      pointer?.redrawn({ follow: true });
      history.replaceState(null, "", `?frame=${(shown = wanted)}`);
    }
  } catch {
    slider.value = shown;
    stop();
  } finally {
    board.ariaBusy = "false";
  }
}

function step(by) {
  slider.valueAsNumber += by;
  if (slider.value === slider.max) stop();
  follow();
}

function stop() {
  clearInterval(rolling);
  rolling = null;
  roll.textContent = "Play";
}

roll.addEventListener("click", () => {
  if (rolling) return stop();
  roll.textContent = "Pause";
  rolling = setInterval(step, FRAME_MS, 1);
  step(slider.value === slider.max ? -slider.max : 1);
});
slider.addEventListener("input", () => (stop(), follow()));
for (const button of board.querySelectorAll("[data-by]")) {
  button.addEventListener("click", () => (stop(), step(Number(button.dataset.by))));
}
