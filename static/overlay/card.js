// Keeps the card in step with the server. The socket brings scores as JSON, and before them the layout if it changed.
import { beatIfNearlyDue, countUpdate, drawSoon } from "./beat.js";
import { setClock } from "./clock.js";
import { kinds } from "./kinds.js";
import { setRotation } from "./rotation.js";
import { findSlots, showSlots } from "./slots.js";
import { replaceBrokenPictures, stage } from "./stage.js";
import { fitChangedText, refitAllText } from "./text.js";

let scores = JSON.parse(stage.dataset.scores);
let nextLayout = null;
let show = null;

function showScores() {
  if (!show) return;
  showSlots(show, scores);
  show.classList.toggle("fog", scores.fog);
  kinds.get(show.dataset.kind).showScores?.(show, scores);
}

function showNewScores() {
  showScores();
  fitChangedText();
}

// A morph wipes what the scripts had set. All of it is put back before anything is measured, so no animation notices.
export function adoptCard() {
  show = document.getElementById("show");
  if (!show) return;
  findSlots(show);
  showSlots(show, scores);
  setRotation(show, (page) => kinds.get(show.dataset.kind).showPage?.(show, scores, page));
  showScores();
  setClock(show, scores);
  refitAllText(show);
  replaceBrokenPictures(show);
}

export function receiveCard(holder, message) {
  if (typeof message === "string") {
    nextLayout = message;
    return;
  }
  if (message.release !== scores.release) return location.reload();
  const isSameMoment = message.state === scores.state && message.fog === scores.fog;
  scores = message;
  beatIfNearlyDue();
  if (nextLayout === null) {
    if (!kinds.get(show?.dataset.kind)?.drawsEveryUpdate) countUpdate();
    if (show) setClock(show, scores);
    if (isSameMoment) drawSoon(showNewScores);
    else showNewScores();
  } else {
    Idiomorph.morph(holder, nextLayout, { morphStyle: "innerHTML" });
    nextLayout = null;
    adoptCard();
    stage.dataset.link = "up";
  }
  // For the layers that follow the round, such as the sound.
  stage.dispatchEvent(new CustomEvent("scores", { detail: scores }));
}
