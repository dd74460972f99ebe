// The room's dialogs, and leaving it when kicked or when it closes.
(() => {
  let leaving = false;
  let phase;

  document.addEventListener("click", ({ target }) => {
    const opener = target.closest("[data-opens]");
    if (opener) document.getElementById(opener.dataset.opens).showModal();
  });

  document.getElementById("leave").addEventListener("htmx:beforeRequest", () => (leaving = true));

  document.addEventListener("htmx:wsAfterMessage", () => {
    // The reloaded page says why.
    if (document.querySelector("[data-gone]") && !leaving) location.reload();

    const before = phase;
    phase = document.getElementById("board").dataset.phase;
    if (phase === "reveal" && before !== "reveal") for (const id of ["room-menu", "how-to"]) document.getElementById(id).close();
  });
})();
