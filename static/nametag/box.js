// The action box sends a choice once it has both halves, and then shows what the server has confirmed.
(() => {
  const box = document.getElementById("box");
  const chosen = document.getElementById("chosen");
  let failed = false;

  function showConfirmed() {
    for (const radio of box.querySelectorAll("[type=radio]")) radio.checked = radio.value === chosen.dataset[radio.name];
  }

  function takeNews() {
    box.querySelector("fieldset")?.toggleAttribute("disabled", chosen.dataset.phase !== "talk");
    // Removed once read, so it is present only after a new update from the server.
    if (chosen.dataset.fresh === undefined) return;
    delete chosen.dataset.fresh;
    if (!box.classList.contains("htmx-request")) showConfirmed();
  }

  box.addEventListener("change", () => {
    if (box.querySelectorAll(":checked").length === 2) htmx.trigger(box, "picked");
  });
  box.addEventListener("htmx:afterRequest", ({ detail }) => {
    if (detail.elt !== box) return;
    // A failure also unticks a choice that was waiting behind it, so that one is shown when it has gone through.
    if (!detail.successful || failed) showConfirmed();
    failed = !detail.successful;
  });
  document.addEventListener("htmx:wsAfterMessage", takeNews);
  takeNews();
})();
