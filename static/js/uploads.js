// File inputs: a file over the limit is refused by name before it is sent, and a form's <progress> follows the upload.
(() => {
  document.addEventListener("change", (event) => {
    const input = event.target;
    const file = input.files?.[0];
    if (!file || !(file.size > Number(input.dataset.maxBytes))) return;
    event.stopPropagation();
    const problem = input.closest("form, [data-problems]").querySelector(".problem");
    problem.textContent = input.dataset.tooLarge.replace("{file}", () => file.name);
    problem.hidden = false;
    input.value = "";
  }, true);

  // Emptied once sent, or choosing the same file again after mending it would be no change.
  document.addEventListener("htmx:afterRequest", ({ target }) => {
    if (target.type === "file") target.value = "";
  });

  document.addEventListener("htmx:xhr:progress", ({ target, detail }) => {
    const bar = target.querySelector("progress");
    if (!bar) return;
    if (detail.loaded < detail.total) bar.value = detail.loaded / detail.total;
    else bar.removeAttribute("value");
  });
})();
