// Countdowns arrive as a time remaining, so this device's own clock does not matter.
(() => {
  const endings = new WeakMap();
  const two = (number) => String(number).padStart(2, "0");

  function clock(seconds) {
    const hours = Math.floor(seconds / 3600);
    return `${hours ? `${hours}:` : ""}${two(Math.floor(seconds / 60) % 60)}:${two(seconds % 60)}`;
  }

  function tick() {
    for (const element of document.querySelectorAll("[data-ticking]")) {
      // Taken off once read, so that its return means news from the server.
      if (element.dataset.remaining !== undefined) {
        endings.set(element, performance.now() + Number(element.dataset.remaining));
        delete element.dataset.remaining;
      }
      const seconds = Math.max(0, Math.ceil((endings.get(element) - performance.now()) / 1000));
      const text = element.dataset.ticking === "seconds" ? String(seconds) : clock(seconds);
      if (element.textContent !== text) element.textContent = text;
      element.toggleAttribute("data-elapsed", seconds === 0);
    }
  }

  document.addEventListener("htmx:wsAfterMessage", tick);
  setInterval(tick, 100);
  tick();
})();
