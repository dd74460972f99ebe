// A socket that dies in silence, as when a phone leaves the Wi-Fi, stays "open" for minutes. This one asks, and gives up.
function watchedSocket(url) {
  const TICK_MS = 3000; // Ticks are counted, not time, so that a page that slept first gets its chance to ask.
  const ASK_AT = 2;
  const GIVE_UP_AT = 6;
  const DROPPED = 1006;
  const MISSED_A_PING = 1008; // htmx would not reconnect after this code.
  const socket = new WebSocket(url);
  let silentTicks = 0;

  function giveUp() {
    socket.dispatchEvent(new CloseEvent("close", { code: DROPPED }));
    socket.onclose = socket.onerror = null;
    socket.close();
  }

  const ticking = setInterval(() => {
    silentTicks += 1;
    if (silentTicks === ASK_AT && socket.readyState === WebSocket.OPEN) socket.send("?");
    if (silentTicks === GIVE_UP_AT) giveUp();
  }, TICK_MS);

  socket.addEventListener("open", () => (silentTicks = 0));
  socket.addEventListener("message", (event) => {
    silentTicks = 0;
    if (event.data === "!") event.stopImmediatePropagation(); // The answer.
  });
  socket.addEventListener("close", ({ code }) => {
    clearInterval(ticking);
    if (code === MISSED_A_PING) giveUp();
  });
  return socket;
}

if (window.htmx) htmx.createWebSocket = watchedSocket;
