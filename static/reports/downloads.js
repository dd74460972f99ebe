// The browser saves the file by itself. The link gets a ticket, by which the page follows how far it is.
document.addEventListener("click", (event) => {
  const menu = document.querySelector(".downloads[open]");
  const link = event.target.closest("[data-progress]");
  if (menu && (link || !menu.contains(event.target))) menu.open = false;
  if (!link) return;

  const ticket = crypto.getRandomValues(new Uint32Array(2)).join("-");
  const address = new URL(link.href);
  address.searchParams.set("ticket", ticket);
  link.href = address;

  const list = document.getElementById("downloads");
  list.querySelectorAll("[data-download]:not([data-download='running'])").forEach((ended) => ended.remove());
  const place = list.appendChild(document.createElement("div"));
  htmx.ajax("GET", link.dataset.progress.replace("TICKET", ticket), { source: place, target: place, swap: "outerHTML" });
});

document.addEventListener("keydown", ({ key }) => {
  if (key === "Escape") document.querySelector(".downloads[open]")?.removeAttribute("open");
});
