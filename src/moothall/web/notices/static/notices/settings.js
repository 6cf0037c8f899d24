// Shows only what the chosen service asks for.
const form = document.getElementById("notices");

function show() {
  const chosen = form.elements.service.value;
  for (const part of form.querySelectorAll("[data-service]")) {
    part.hidden = !chosen || !["", chosen].includes(part.dataset.service);
  }
}

form.elements.service.addEventListener("change", show);
show();
