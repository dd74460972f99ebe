// For the overlays that HTMX updates. A lost server shows as nothing worse than a pause, and a replaced key as a blank page.
(() => {
  const REVOKED = 4401;

  htmx.config.wsReconnectDelay = () => 1000;
  document.addEventListener("htmx:wsClose", ({ detail }) => {
    if (detail.event.code === REVOKED) document.querySelector("[data-on-air]").replaceChildren();
  });
})();
