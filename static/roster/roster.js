// Opens the dialog when something is loaded into it, and tidies up after a change has been saved.
(() => {
  const sheet = document.getElementById("sheet");
  const addForm = document.getElementById("add-host");

  // Not for a photo or a preview that arrives after the host has closed it.
  sheet.addEventListener("htmx:afterSwap", ({ target }) => target === sheet && !sheet.open && sheet.showModal());
  sheet.addEventListener("done", () => sheet.close());
  // A preview must never outlast the list that it was made from.
  for (const type of ["input", "htmx:beforeRequest"]) {
    sheet.addEventListener(type, ({ target }) => {
      if (target.closest("#import-source")) document.getElementById("preview").replaceChildren();
    });
  }
  addForm.addEventListener("done", () => {
    addForm.reset();
    addForm.elements.name.focus();
  });
})();
