// The room's dialogs, and being shown out of it.
(() => {
  let leaving = false;
  let stage;

  document.addEventListener("click", ({ target }) => {
    const opener = target.closest("[data-opens]");
    if (opener) document.getElementById(opener.dataset.opens).showModal();
  });

  document.getElementById("leave").addEventListener("htmx:beforeRequest", () => (leaving = true));

  document.addEventListener("htmx:wsAfterMessage", () => {
    // The page that comes instead says why.
    if (document.querySelector("[data-gone]") && !leaving) location.reload();

    const before = stage;
    stage = document.getElementById("board").dataset.stage;
    if (stage === "reveal" && before !== "reveal") document.getElementById("room-menu").close();
  });
})();
