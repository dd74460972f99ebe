// The field is a textarea so that a pasted list keeps its lines, but Enter sends it, as in any other field.
(() => {
  const form = document.getElementById("ban");
  form.addEventListener("done", () => form.reset());
  form.elements.words.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    form.requestSubmit();
  });
})();
