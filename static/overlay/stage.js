// What both overlays do for their stage: fit it to the window, keep its socket open, and hide broken pictures.
import { refitAllText } from "./text.js";

const RETRY_MS = 300;
const REVOKED = 4401;
export const stage = document.getElementById("stage");

// `receive` is given each message: HTML as text, and JSON parsed.
export function openStage(receive, opened = null) {
  function connect() {
    // Behind a tunnel the server may not know the address that this page came from.
    const { pathname, search } = new URL(stage.dataset.socket);
    const socket = watchedSocket(location.origin.replace("http", "ws") + pathname + search);
    socket.onopen = opened;
    socket.onmessage = ({ data }) => receive(data.startsWith("{") ? JSON.parse(data) : data);
    socket.onclose = ({ code }) => {
      stage.dataset.link = "down";
      if (code === REVOKED) stage.replaceChildren();
      else setTimeout(connectOnceServed, RETRY_MS);
    };
  }

  // Chromium delays a socket by up to 5 s after a run of failed ones, so the waiting is done with plain requests.
  function connectOnceServed() {
    fetch("/healthz").then(connect, () => setTimeout(connectOnceServed, RETRY_MS));
  }

  fitWindow();
  connect();
}

export function replaceBrokenPictures(root) {
  for (const picture of root.querySelectorAll("img")) {
    if (picture.complete && !picture.naturalWidth) replaceBrokenPicture(picture);
  }
}

function replaceBrokenPicture(picture) {
  if (picture.closest(".avatar")) picture.classList.add("missing");
  else if (picture.getAttribute("src") !== stage.dataset.anySticker) picture.src = stage.dataset.anySticker;
}

function fitWindow() {
  stage.style.setProperty("--stage-scale", Math.min(innerWidth / stage.offsetWidth, innerHeight / stage.offsetHeight));
}

// Moving an element restarts its animations. Timing every loop from the page's own clock hides that.
stage.addEventListener("animationstart", (event) => {
  for (const animation of event.target.getAnimations()) {
    if (animation.effect.getTiming().iterations === Infinity) animation.startTime = 0;
  }
});
stage.addEventListener("error", (event) => replaceBrokenPicture(event.target), true);
document.fonts.addEventListener("loadingdone", () => refitAllText(stage));
addEventListener("resize", fitWindow);
