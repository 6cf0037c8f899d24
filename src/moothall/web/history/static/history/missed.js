// Tells the server how far the log was read when the page is left, and shows what was missed on return.
const card = () => document.getElementById("missed");
// A glance at another tab is no absence.
const AWAY_MS = 5 * 60 * 1000;
let left = null;

function leave() {
  // A tab that was opened in the background, or closed from there, has shown nothing new.
  if (left !== null) return;
  left = Date.now();
  const line = document.querySelector("#log li:last-child")?.id.replace("line-", "");
  const csrfmiddlewaretoken = document.querySelector("[name=csrfmiddlewaretoken]").value;
  // A game's own pages do not number their lines.
  const version = document.getElementById("parts")?.dataset.version;
  const seen = line ? { line } : version && { version };
  if (seen) navigator.sendBeacon(card().dataset.bookmark, new URLSearchParams({ ...seen, csrfmiddlewaretoken }));
}

async function comeBack() {
  const long = left !== null && Date.now() - left > AWAY_MS;
  left = null;
  if (!long) return;
  const response = await fetch(card().dataset.bookmark).catch(() => null);
  if (response?.ok) card().outerHTML = await response.text();
}

if (document.hidden) left = Date.now();
document.addEventListener("visibilitychange", () => (document.hidden ? leave() : comeBack()));
addEventListener("pagehide", leave);
addEventListener("click", ({ target }) => (target.closest("[data-dismiss]") || !card().contains(target)) && (card().hidden = true));
addEventListener("keydown", ({ key }) => key === "Escape" && (card().hidden = true));
