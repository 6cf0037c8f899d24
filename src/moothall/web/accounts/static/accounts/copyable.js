document.addEventListener("click", async ({ target }) => {
  const field = target.closest(".copyable")?.querySelector("input, textarea");
  field?.select();
  if (!target.matches("[data-copy]")) return;
  let copied = true;
  try {
    await navigator.clipboard.writeText(field.value);
  } catch {
    // Browsers offer the clipboard only to secure pages, and a home network is not one.
    copied = document.execCommand("copy");
  }
  target.dataset.copy ||= target.textContent;
  target.textContent = copied ? "Copied" : "Selected";
  setTimeout(() => (target.textContent = target.dataset.copy), 2000);
});
