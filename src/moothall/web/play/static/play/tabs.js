// On a narrow screen the table's parts take turns.
const board = document.getElementById("board");

export function showTab(name) {
  board.dataset.tab = name;
  for (const tab of board.querySelectorAll(".tabs button")) tab.ariaPressed = tab.dataset.tab === name;
}

addEventListener("click", ({ target }) => {
  const tab = target.closest(".tabs button");
  if (tab) showTab(tab.dataset.tab);
});
