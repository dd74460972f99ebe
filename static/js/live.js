// Keeps a page's socket up, and says so when it is not.
(() => {
  const REVOKED = 4401;
  const lost = document.getElementById("server-lost");
  const title = document.title;
  let leaving = false;

  // The extension's own back-off grows to a minute, far too long on air.
  htmx.config.wsReconnectDelay = (tries) => Math.min(250 * (tries + 1), 1500) + Math.random() * 250;
  // Typing must survive an update. Always on, this would also freeze the contents of a focused button or list.
  Object.defineProperty(Idiomorph.defaults, "ignoreActiveValue", {
    enumerable: true, // Idiomorph copies its defaults with Object.assign.
    get: () => document.activeElement?.matches("input, textarea, select"),
  });

  // An alarm shows in the tab's title too, since the page may be behind OBS.
  function showAlarmInTitle() {
    const alarm = lost.hidden ? document.querySelector("[data-alarm] strong") : lost;
    const wanted = alarm ? `⚠ ${alarm.textContent}` : title;
    if (document.title !== wanted) document.title = wanted;
  }

  addEventListener("pagehide", () => (leaving = true));
  addEventListener("pageshow", (event) => event.persisted && location.reload());
  document.addEventListener("htmx:wsOpen", () => (lost.hidden = true));
  document.addEventListener("htmx:wsClose", (event) => {
    if (event.detail.event.code === REVOKED) location.reload();
    else if (!leaving && event.target.isConnected) lost.hidden = false;
  });
  for (const type of ["wsOpen", "wsClose", "wsAfterMessage"]) document.addEventListener(`htmx:${type}`, showAlarmInTitle);
})();
