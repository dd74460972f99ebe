// Keeps the stage in step with the server. The socket brings scores as JSON, and before them the layout if it changed.
import { setClock } from "./clock.js";
import { kinds } from "./kinds.js";
import { setRotation } from "./rotation.js";
import { findSlots, showSlots } from "./slots.js";
import { fitChangedText, refitAllText } from "./text.js";

const RETRY_MS = 300;
const REVOKED = 4401;
const stage = document.getElementById("stage");
let scores = JSON.parse(stage.dataset.scores);
let nextLayout = null;
let show = null;

function showScores() {
  if (!show) return;
  showSlots(show, scores);
  setClock(show, scores);
  show.classList.toggle("fog", scores.fog);
  kinds.get(show.dataset.kind).showScores?.(show, scores);
}

// A morph wipes what the scripts had set. All of it is put back before anything is measured, so no animation notices.
function adoptLayout() {
  show = document.getElementById("show");
  if (!show) return;
  findSlots(show);
  setRotation(show, (page) => kinds.get(show.dataset.kind).showPage?.(show, scores, page));
  showScores();
  refitAllText(show);
  for (const picture of document.images) {
    if (picture.complete && !picture.naturalWidth) replaceBrokenPicture(picture);
  }
}

function receive({ data }) {
  if (!data.startsWith("{")) {
    nextLayout = data;
    return;
  }
  const update = JSON.parse(data);
  if (update.release !== scores.release) return location.reload();
  scores = update;
  if (nextLayout === null) {
    showScores();
    fitChangedText();
  } else {
    Idiomorph.morph(stage, nextLayout, { morphStyle: "innerHTML" });
    nextLayout = null;
    adoptLayout();
    stage.dataset.link = "up";
  }
}

function connect() {
  // Behind a tunnel the server may not know the address that this page came from.
  const { pathname, search } = new URL(stage.dataset.socket);
  const socket = watchedSocket(location.origin.replace("http", "ws") + pathname + search);
  socket.onmessage = receive;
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

function fitWindow() {
  stage.style.setProperty("--stage-scale", Math.min(innerWidth / 640, innerHeight / 720));
}

function replaceBrokenPicture(picture) {
  if (picture.closest(".avatar")) picture.classList.add("missing");
  else if (picture.getAttribute("src") !== stage.dataset.anySticker) picture.src = stage.dataset.anySticker;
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

fitWindow();
adoptLayout();
stage.classList.add("settled");
connect();
