// For a stream: hides this player's team and stats, and shows them briefly on a press.
(() => {
  const KEY = "nametag-veil";
  const PEEK_MS = 3000;
  let wanted = false;
  let peekTimer;
  try {
    wanted = localStorage.getItem(KEY) === "on";
  } catch {
    // A browser that blocks storage forgets the switch on reload.
  }

  function draw() {
    clearTimeout(peekTimer);
    document.documentElement.classList.toggle("veiled", wanted);
    for (const control of document.querySelectorAll("[data-veil-switch]")) {
      if (control.type === "checkbox") control.checked = wanted;
      else control.setAttribute("aria-pressed", wanted);
    }
  }

  document.addEventListener("click", ({ target }) => {
    if (target.closest("[data-peek]")) {
      document.documentElement.classList.remove("veiled");
      peekTimer = setTimeout(draw, PEEK_MS);
    } else if (target.closest("[data-veil-switch]")) {
      wanted = !wanted;
      draw();
      localStorage.setItem(KEY, wanted ? "on" : "off");
    }
  });
  document.addEventListener("DOMContentLoaded", draw);
  draw();
})();
