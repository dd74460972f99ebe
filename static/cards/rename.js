// Renaming happens in a dialog outside the live list, so that no update of the list can disturb the typing.
(() => {
  const dialog = document.getElementById("rename-card");
  const form = dialog.querySelector("form");
  const { card, name, cancel } = form.elements;

  document.addEventListener("click", (event) => {
    const button = event.target.closest("[data-rename]");
    if (!button) return;
    card.value = button.closest("[data-card]").dataset.card;
    name.value = button.dataset.rename;
    form.querySelector(".problem").hidden = true;
    dialog.showModal();
    name.select();
  });
  cancel.addEventListener("click", () => dialog.close());
  form.addEventListener("htmx:afterRequest", ({ detail }) => detail.successful && dialog.close());
})();
