// The menu in the masthead closes as menus do.
const menu = document.getElementById("menu");

addEventListener("click", ({ target }) => menu && !target.closest("#menu summary") && (menu.open = false));
addEventListener("keydown", ({ key }) => key === "Escape" && menu && (menu.open = false));
