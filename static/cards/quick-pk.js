// PK cepat's dialog: a host is on one side at most, and a team's button makes that team the side.
(() => {
  const dialog = document.getElementById("quick-pk");
  const boxes = (within) => [...within.querySelectorAll("[data-member]")];

  function takeFromOtherSide(box) {
    for (const other of boxes(dialog)) if (box.checked && other !== box && other.value === box.value) other.checked = false;
    dialog.querySelector(".problem").hidden = true;
  }

  dialog.addEventListener("htmx:afterSwap", () => dialog.open || dialog.showModal());
  dialog.addEventListener("done", () => dialog.close());
  dialog.addEventListener("change", ({ target }) => "member" in target.dataset && takeFromOtherSide(target));
  dialog.addEventListener("click", ({ target }) => {
    if (target.closest("[data-close]")) dialog.close();
    const button = target.closest("[data-team]");
    for (const box of button ? boxes(button.closest("fieldset")) : []) {
      box.checked = box.dataset.member === button.dataset.team;
      takeFromOtherSide(box);
    }
  });
})();
