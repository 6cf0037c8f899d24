// A game's own page: sends each press, draws what comes back, and keeps one act's form open in a dialog.
import { markFocus } from "../focus.js";
import "../print.js";
import { Line } from "../play/line.js";
import { Idiomorph } from "../vendor/idiomorph.js";

const part = (id) => document.getElementById(id);
const dialog = part("dialog");
// What the table awaits from this player is brought into sight as it appears.
const call = () => document.querySelector("[data-call]:has(button)");
const NOTICE_MS = 8000;
// A form that was closed must not be opened again by an answer that was already on its way.
let wanted = false;
let making = false;
let fading;

const line = new Line(part("board"), {
  version: () => part("parts").dataset.version,
  fields: () => Object.fromEntries(new URLSearchParams(location.search)),
  arrived: draw,
  connected: (up) => (part("offline").hidden = up),
});

function draw(html, pressed) {
  const fresh = new DOMParser().parseFromString(html, "text/html");
  const wasCalled = call();
  const restoreFocus = markFocus();
  Idiomorph.morph(part("parts"), fresh.getElementById("parts"), {
    callbacks: { beforeAttributeUpdated: (name) => name !== "open" },
  });
  restoreFocus();
  document.title = fresh.title;
  if (!wasCalled) call()?.scrollIntoView({ block: "nearest" });
  if (!pressed || line.pressing) return;
  making = false;
  document.querySelector(".messages")?.remove();
  part("notice").replaceChildren(...fresh.getElementById("notice").children);
  clearTimeout(fading);
  fading = setTimeout(() => part("notice").replaceChildren(), NOTICE_MS);
  const form = fresh.querySelector("#dialog form");
  if (form && wanted) show(form);
  else dialog.close();
}

function show(form) {
  if (dialog.open) {
    // What has been typed may be newer than what the server was sent.
    const beforeNodeMorphed = (old) => !old.matches?.("[data-look=text], #real-dice");
    Idiomorph.morph(dialog.firstElementChild, form, { ignoreActiveValue: typing(), callbacks: { beforeNodeMorphed } });
    return;
  }
  dialog.addEventListener("close", markFocus(), { once: true });
  dialog.replaceChildren(form);
  dialog.showModal();
  (dialog.querySelector(".inputs > :first-child :is([data-look=text], [type=number])") ?? part("confirm")).focus();
}

const typing = () => document.activeElement?.type === "number";

function drafted() {
  const press = JSON.parse(dialog.firstElementChild.dataset.kept);
  for (const { name, value, checked, dataset } of dialog.querySelectorAll("[data-look]")) {
    if (dataset.look === "flag") press.answer[name] = checked;
    else if (dataset.look === "text") press.answer[name] = value;
    else if (dataset.look === "number") press.answer[name] = Number(value);
    else if (dataset.look === "checkbox") press.answer[name] = [...(press.answer[name] ?? []), ...(checked ? [JSON.parse(value)] : [])];
    else if (checked !== false) press.answer[name] = JSON.parse(value);
  }
  return { ...press, dice: part("real-dice")?.value ?? "" };
}

function make(press) {
  if (making) return;
  making = true;
  line.send(JSON.stringify({ ...press, key: crypto.getRandomValues(new Uint32Array(3)).join("-") }));
}

document.addEventListener("click", (event) => {
  if (event.target.closest("#dialog [data-close]")) {
    wanted = false;
    dialog.close();
  }
  const button = event.target.closest("#parts button[data-press]");
  if (!button || event.detail > 1 || making) return;
  const press = JSON.parse(button.dataset.press);
  wanted = !("version" in press);
  if (wanted) line.send(button.dataset.press);
  else make(press);
});

dialog.addEventListener("change", ({ target }) => {
  if (!target.matches("[type=radio], [type=checkbox], select") || making) return;
  const press = drafted();
  // One fighter's weapon is no guide to another's.
  for (const [name, on] of Object.entries(JSON.parse(dialog.firstElementChild.dataset.follows))) {
    if (on === target.name) delete press.answer[name];
  }
  line.send(JSON.stringify(press), dialog);
});

dialog.addEventListener("submit", (event) => {
  event.preventDefault();
  // A choice that is still on its way may change which fields there are.
  if (line.pressing && !making) line.whenIdle(() => dialog.open && make(drafted()));
  else make(drafted());
});

dialog.addEventListener("cancel", () => (wanted = false));
