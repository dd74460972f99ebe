// A window of the overlay's own shape, with no tabs or toolbar to crop away.
const HEIGHT = screen.availHeight - 80;
for (const link of document.querySelectorAll("[data-window]")) {
  link.addEventListener("click", (event) => {
    if (window.open(link.href, "panggung-overlay", `popup,width=${Math.round((HEIGHT * 9) / 16)},height=${HEIGHT}`)) event.preventDefault();
  });
}
