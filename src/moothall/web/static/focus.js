// A live update must neither drop the keyboard's place, nor slip another button under it.
const nameOf = (control) =>
  control.id || [control.getAttribute("formaction"), control.getAttribute("href"), control.ariaLabel ?? control.textContent.trim()].join();

/** Call it before an update, and what it returns afterwards. If the control has gone, what held it is focused. */
export function markFocus() {
  const was = document.activeElement;
  if (was === document.body) return () => {};
  const [name, homes] = [nameOf(was), []];
  for (let home = was; (home = home.parentElement?.closest("[id]")); ) homes.push(home.id);

  return () => {
    const now = document.activeElement;
    const changed = now === was && was.matches("button") && nameOf(was) !== name;
    if (now !== document.body && now.checkVisibility?.() !== false && !changed) return;
    const around = homes.map((id) => document.getElementById(id)).filter(Boolean);
    const twins = [...(around[0]?.querySelectorAll(was.tagName) ?? [])].filter((other) => nameOf(other) === name);
    for (const next of [...twins, ...around]) {
      if (next.tabIndex < 0) next.tabIndex = -1;
      next.focus({ preventScroll: true });
      if (document.activeElement === next) return;
    }
  };
}

let restore = null;
document.addEventListener("htmx:beforeSwap", () => (restore = markFocus()));
document.addEventListener("htmx:afterSettle", () => restore?.());
