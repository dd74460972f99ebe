// Keeps the search in the address, so that Back and a reload return to it.
document.querySelector("form.search").addEventListener("htmx:beforeRequest", ({ target }) => {
  const filled = [...new FormData(target)].filter(([, value]) => value);
  history.replaceState(null, "", `?${new URLSearchParams(filled)}`);
});
