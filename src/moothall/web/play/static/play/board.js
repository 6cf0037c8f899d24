// The game page: sends each press and draws what comes back.
import { Line } from "./line.js";
import { drawParts, hasNewMap, parsed } from "./parts.js";
import { Pointer } from "./pointer.js";
import { showTab } from "./tabs.js";

const board = document.getElementById("board");
const part = (id) => document.getElementById(id);
const pointer = part("map") && new Pointer(part("map"), board.dataset.shelf, "seated" in board.dataset);
const version = () => part("turn").dataset.version;

const line = new Line(board, {
  version,
  fields: () => ({ desk: part("desk").value, parts: version() }),
  arrived: draw,
  connected: (up) => (part("offline").hidden = up),
});

function draw(html, pressed) {
  const verb = pressed && JSON.parse(pressed).verb;
  const fresh = parsed(html);
  if (hasNewMap(fresh)) location.reload();
  const before = { version: version(), decision: part("hand").dataset.decision };
  const known = openRows().map(keyOf);
  const hadFocus = part("hand").contains(document.activeElement);
  // Somebody else's move must not sweep away a refusal that has not been read.
  if (!pressed && part("notice")) fresh.getElementById("desk").after(part("notice").cloneNode(true));

  drawParts(fresh, (element) => document.activeElement?.matches("[data-press]") && !isAnother(element));
  document.title = fresh.title;

  const another = part("hand").dataset.decision !== before.decision;
  if (another && part("hand").dataset.decision) showTab("play");
  if (another) board.querySelector(".desk").scrollTop = 0;
  const opened = rowOpenedSince(another ? [] : known);
  // A key that is held down must not go on to confirm the next decision.
  if (hadFocus && (another || !canAct(document.activeElement))) focusOn(opened ?? rowOpenedSince([]));
  if (verb === "suggest" && !part("notice")) showSuggestion();
  else if (pressed || another) showNext(opened, another);
  const moved = version() !== before.version;
  pointer?.redrawn({ confirmed: verb === "confirm", another });
  if (moved) document.dispatchEvent(new Event("moved"));
}

const isAnother = (fresh) => fresh.id === "hand" && fresh.dataset.decision !== part("hand").dataset.decision;
const canAct = (element) => part("hand").contains(element) && element.tabIndex >= 0 && !element.disabled;
const openRows = () => [...board.querySelectorAll("#hand .row.open:has(button)")];
const keyOf = (row) => row.querySelector("button").id;
const focusOn = (row) => (row?.querySelector("button:enabled") ?? part("hand")).focus({ preventScroll: true });

function rowOpenedSince(known) {
  const opened = openRows().filter((row) => !known.includes(keyOf(row)));
  // What goes in a slot is picked from the tokens, which a phone shows apart from it.
  return opened.find((row) => !row.matches(".slots")) ?? opened[0];
}

// A new decision is read from its top. A press leads on only to a row that it has opened.
function showNext(row, isNew) {
  board.querySelector(".desk").style.scrollPaddingBottom = `${board.querySelector(".verdict")?.offsetHeight ?? 0}px`;
  const first = row?.querySelector("button");
  // Where not all of them fit, the later ones matter more.
  const wanted = isNew ? [first, part("hint")] : [row, first];
  for (const each of [...wanted, part("notice")]) each?.scrollIntoView({ block: "nearest" });
}

function showSuggestion() {
  part("hand").querySelector('.entries li, .row [aria-pressed="true"]')?.scrollIntoView({ block: "nearest" });
}

board.addEventListener("submit", (event) => {
  event.preventDefault();
  if (event.submitter?.value) line.send(event.submitter.value);
});

let lastClicked = "";
board.addEventListener("click", (event) => {
  // The second click of a double click would land on the next decision's button.
  const doubled = event.detail > 1 && lastClicked === "confirm";
  lastClicked = event.target.id;
  if (lastClicked !== "confirm") return;
  // While presses are on their way, the button still carries the answer as it was before them.
  if (doubled || line.pressing) event.preventDefault();
  if (!doubled && line.pressing) confirmOnceDrawn();
});

function confirmOnceDrawn() {
  const decision = part("hand").dataset.decision;
  line.whenIdle(() => part("hand").dataset.decision === decision && !part("notice") && part("confirm")?.click());
}

board.addEventListener("input", ({ target }) => {
  if (!target.dataset.press) return;
  const value = target.type === "range" ? target.valueAsNumber : target.value;
  line.send(JSON.stringify({ ...JSON.parse(target.dataset.press), value }), target.dataset.press);
});

showNext(rowOpenedSince([]), true);
