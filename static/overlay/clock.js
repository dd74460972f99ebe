// The countdown. The server says how long is left, and it ticks here.
import { beat } from "./beat.js";
import { fitChangedText, setFitted } from "./text.js";

const TENSE_MS = 10_000;
const JITTER_MS = 250;
let endsAt = null;
let timer = null;

export function setClock(show, { state, remaining }) {
  const told = state === "running" && remaining !== null ? performance.now() + remaining : null;
  // Following each update's few milliseconds of delay could show one second twice.
  if (told === null || endsAt === null || Math.abs(told - endsAt) > JITTER_MS) endsAt = told;
  if (show.dataset.state !== state) show.dataset.state = state;
  tick(show, remaining);
}

function tick(show, standingAt) {
  clearTimeout(timer);
  const clock = show.querySelector(".clock");
  const left = endsAt === null ? standingAt : Math.max(0, endsAt - performance.now());
  const tense = endsAt !== null && left <= TENSE_MS;
  show.classList.toggle("tense", tense);
  const hasGrace = Boolean(clock?.querySelector(".counting-words"));
  const isOpen = ["running", "paused"].includes(show.dataset.state);
  show.classList.toggle("counting", hasGrace && isOpen && left === 0);
  if (!clock) return;
  setFitted(clock.querySelector(".time"), asTime(Math.ceil(left / 1000)));
  if (endsAt === null || left === 0) return;
  timer = setTimeout(() => {
    tick(show, standingAt);
    beat(); // This frame is drawn anyway.
    fitChangedText();
  }, (left % 1000) + 1);
}

export function asTime(seconds) {
  const parts = [Math.floor(seconds / 60) % 60, seconds % 60].map((part) => String(part).padStart(2, "0"));
  return (seconds >= 3600 ? [Math.floor(seconds / 3600), ...parts] : parts).join(":");
}
