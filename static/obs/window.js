// A window of the overlay's own size, with no tabs or toolbar to crop away.
for (const link of document.querySelectorAll("[data-window]")) {
  link.addEventListener("click", (event) => {
    if (window.open(link.href, "panggung-overlay", "popup,width=640,height=720")) event.preventDefault();
  });
}
