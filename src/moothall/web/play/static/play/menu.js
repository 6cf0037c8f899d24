// The menu in the masthead closes as menus do.
const menu = document.getElementById("menu");

function close() {
  if (!menu?.open) return;
  if (menu.contains(document.activeElement)) menu.firstElementChild.focus();
  menu.open = false;
}

addEventListener("click", ({ target }) => !target.closest("#menu summary") && close());
addEventListener("keydown", ({ key }) => key === "Escape" && close());
addEventListener("focusin", ({ target }) => !target.closest("#menu") && close());
