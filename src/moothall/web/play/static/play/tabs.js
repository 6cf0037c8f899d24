// On a narrow screen the table's parts take turns. The menu in the masthead closes as menus do.
const board = document.getElementById("board");
const menu = document.getElementById("menu");

export function showTab(name) {
  board.dataset.tab = name;
  for (const tab of board.querySelectorAll(".tabs button")) tab.ariaPressed = tab.dataset.tab === name;
}

addEventListener("click", ({ target }) => {
  const tab = target.closest(".tabs button");
  if (tab) showTab(tab.dataset.tab);
  if (menu && !target.closest("#menu summary")) menu.open = false;
});
addEventListener("keydown", ({ key }) => key === "Escape" && menu && (menu.open = false));
