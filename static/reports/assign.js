// Opens the dialog of "Berikan ke…" when something is loaded into it. A report is stale once a gift is corrected.
(() => {
  const dialog = document.getElementById("assign");
  let isStale = false;

  dialog.addEventListener("htmx:afterSwap", () => dialog.open || dialog.showModal());
  dialog.addEventListener("click", ({ target }) => target.closest("[data-closes]") && dialog.close());
  document.addEventListener("corrected", () => (isStale = true));
  dialog.addEventListener("close", () => isStale && "reloads" in dialog.dataset && location.reload());
})();
