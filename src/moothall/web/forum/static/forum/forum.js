// A receipt counts lines as they were pasted, but the box may now hold only some of them.
function selectLine(box, number) {
  const kept = box.dataset.lineNumbers?.split(" ");
  const place = kept ? kept.indexOf(number) : number - 1;
  const whole = box.value;
  const lines = whole.split("\n");
  const end = lines.slice(0, place + 1).join("\n").length;
  // Browsers do not scroll to a selection, but they do to the end of the text.
  box.value = whole.slice(0, end);
  const depth = box.scrollHeight - box.clientHeight;
  box.value = whole;
  box.focus();
  box.setSelectionRange(end - (lines[place] ?? "").length, end);
  box.scrollTop = depth && depth + box.clientHeight / 2;
}

document.addEventListener("click", ({ target }) => {
  if (target.dataset.line) selectLine(document.getElementById("text"), target.dataset.line);
});
document.addEventListener("change", ({ target }) => target.closest("form[data-follows]")?.requestSubmit());
