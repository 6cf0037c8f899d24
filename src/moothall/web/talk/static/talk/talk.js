// The talk drawer. A game page wakes it with a `talk` or a `moved` event on the document.
import { markFocus } from "../focus.js";
import { Idiomorph } from "../vendor/idiomorph.js";

const opener = document.getElementById("talk-opener");
const drawer = document.getElementById("talk-drawer");
const badge = opener.querySelector(".badge");
const text = () => document.getElementById("talk-text");
const here = () => drawer.firstElementChild?.dataset.here ?? opener.href;
const UNSENT = "The message could not be sent. It is still here, so try again.";
// What has been typed and not sent, by thread.
const typed = new Map();
let queue = Promise.resolve();

/** One request at a time, so that a late refresh never draws over a newer thread. */
const inTurn = (task) => (queue = queue.then(task).catch(() => {}));

function count(unread) {
  badge.textContent = unread;
  badge.hidden = !Number(unread);
}

async function fetched(address, body) {
  const url = new URL(address, location.href);
  url.searchParams.set("panel", "");
  const response = await fetch(url, body && { method: "POST", body });
  if (!response.ok) throw new Error(response.statusText);
  return response.text();
}

function draw(html) {
  const restoreFocus = markFocus();
  Idiomorph.morph(drawer, html.trim(), {
    morphStyle: "innerHTML",
    callbacks: { beforeNodeMorphed: (node) => node.id !== "talk-text" && !(node.id === "talk-group" && node.open) },
  });
  restoreFocus();
  const draft = typed.get(here()) ?? "";
  if (text() && text().value !== draft) text().value = draft;
  count(drawer.firstElementChild.dataset.unread);
}

const show = (address) => inTurn(async () => draw(await fetched(address ?? here())));

async function send(form, submitter) {
  const [thread, body] = [here(), new FormData(form, submitter)];
  try {
    const html = await fetched(form.action, body);
    const taken = !html.includes('id="talk-problem"') && !body.has("discard");
    if (taken) typed.set(thread, (typed.get(thread) ?? "").replace(body.get("text"), ""));
    draw(html);
  } catch {
    text().setCustomValidity(UNSENT);
    text().reportValidity();
    text().setCustomValidity("");
  }
}

function toggle(open) {
  drawer.hidden = !open;
  opener.ariaExpanded = open;
  if (open) show().then(() => (matchMedia("(hover)").matches && text() || drawer.querySelector("a"))?.focus());
  else opener.focus();
}

document.querySelector(".masthead").after(drawer);
opener.ariaExpanded = false;
opener.addEventListener("click", (event) => {
  event.preventDefault();
  toggle(drawer.hidden);
});

drawer.addEventListener("click", (event) => {
  const link = event.target.closest("a:not([target])");
  if (!link) return;
  event.preventDefault();
  if ("close" in link.dataset) toggle(false);
  else show(link.href);
});

drawer.addEventListener("input", ({ target }) => target === text() && typed.set(here(), target.value));

drawer.addEventListener("keydown", (event) => {
  if (event.key === "Escape") toggle(false);
  if (event.key !== "Enter" || event.shiftKey || event.isComposing || event.target !== text()) return;
  event.preventDefault();
  text().form.requestSubmit(document.getElementById("talk-send"));
});

drawer.addEventListener("submit", (event) => {
  const form = event.target;
  event.preventDefault();
  if (form.id === "talk-form") return inTurn(() => (text().value || event.submitter?.name) && send(form, event.submitter));
  form.closest("details").open = false;
  show(`${form.action}?${new URLSearchParams(new FormData(form))}`);
});

// What arrives while nobody is looking stays unread.
const watched = () => !drawer.hidden && !document.hidden;

document.addEventListener("talk", ({ detail: heard }) => {
  if (heard === opener.dataset.heard) return;
  opener.dataset.heard = heard;
  if (watched()) return show();
  inTurn(async () => {
    const response = await fetch(opener.dataset.unread);
    if (response.ok) count(await response.text());
  });
});
for (const name of ["moved", "visibilitychange"]) document.addEventListener(name, () => watched() && show());
