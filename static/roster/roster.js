// Opens the dialog when something is loaded into it, and tidies up after a change has been saved.
(() => {
  const sheet = document.getElementById("sheet");
  const addForm = document.getElementById("add-host");

  sheet.addEventListener("htmx:afterSwap", () => sheet.open || sheet.showModal());
  sheet.addEventListener("done", () => sheet.close());
  addForm.addEventListener("done", () => {
    addForm.reset();
    addForm.elements.name.focus();
  });
})();
