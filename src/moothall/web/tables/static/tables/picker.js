// The server draws the picker afresh after each choice. This keeps what was unfolded, and does the search.
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
let unfolded = [];
let focused = "";

function search(unfold) {
  const words = document.getElementById("find")?.value.toLowerCase().match(/\S+/g) ?? [];
  for (const theme of all(".theme")) {
    const heading = theme.querySelector("strong").textContent;
    const modules = all(".module", theme);
    for (const module of modules) {
      const text = `${heading} ${module.querySelector(".choice").textContent}`.toLowerCase();
      module.hidden = !words.every((word) => text.includes(word));
    }
    theme.hidden = modules.every((module) => module.hidden);
    if (unfold) theme.open = words.length > 0;
  }
  document.getElementById("none-found")?.toggleAttribute("hidden", all(".theme").some((theme) => !theme.hidden));
}

document.addEventListener("input", ({ target }) => target.id === "find" && search(true));
// Enter in the search box must not make the table.
document.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && event.target.id === "find") event.preventDefault();
});
document.addEventListener("htmx:beforeSwap", () => {
  unfolded = all("#setup details[id][open]").map(({ id }) => id);
  focused = document.activeElement.id;
});
document.addEventListener("htmx:afterSwap", () => {
  for (const id of unfolded) document.getElementById(id)?.setAttribute("open", "");
  if (document.querySelector(".theme")) search(false);
  // htmx could not give the focus back while the field was folded away.
  document.getElementById(focused)?.focus({ preventScroll: true });
});
// A browser cannot point at a bad value that is out of sight.
document.addEventListener(
  "invalid",
  ({ target }) => {
    for (let part = target; part; part = part.parentElement) {
      part.hidden = false;
      if (part.matches("details")) part.open = true;
    }
  },
  true,
);
