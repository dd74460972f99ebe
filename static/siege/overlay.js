// On air there is no error to show: the scoreboard keeps its last state and quietly reconnects.
import "./clock.js";

const REVOKED = 4401;

htmx.config.wsReconnectDelay = () => 1000;
document.addEventListener("htmx:wsClose", ({ detail }) => {
  if (detail.event.code === REVOKED) document.getElementById("board").replaceChildren();
});
