// When to play what. A page that is able to sound offers to, on a socket of its own, and the server chooses one.
import { stage } from "../../stage.js";
import { isSample, layers } from "../layers.js";
import { CUES, Player } from "../player.js";

const TICKS = 10;
const LONGEST_TICK = 1.5; // Seconds. A longer upload is a whole countdown, and plays once.
const JITTER_MS = 250;
const RETRY_MS = 2000;
const REVOKED = 4401;

let player = null;
let isOn = false;
let isChosen = false;
let endsAt = null;
let lastState = null;
let timer = null;
let buzzerOverAt = 0;

function play(cue, delay) {
  if (!isOn || !isChosen) return;
  player.play(cue, delay);
  stage.dispatchEvent(new CustomEvent("sounded", { detail: cue }));
}

function offer() {
  const socket = watchedSocket(`${location.origin.replace("http", "ws")}${location.pathname}/sound`);
  let tests = null;
  socket.onmessage = ({ data }) => {
    const told = JSON.parse(data);
    isChosen = told.chosen;
    stage.toggleAttribute("data-sounds", isChosen);
    if (tests !== null && told.tests !== tests) play("thanks");
    tests = told.tests;
  };
  socket.onclose = ({ code }) => {
    isChosen = false;
    if (code !== REVOKED) setTimeout(offerOnceServed, RETRY_MS);
  };
}

// Failed sockets would make Chromium delay the overlay's own.
function offerOnceServed() {
  fetch("/healthz").then(offer, () => setTimeout(offerOnceServed, RETRY_MS));
}

function buzz() {
  endsAt = null;
  buzzerOverAt = performance.now() + 1000 * Math.min(player.lengthOf("buzzer"), 3);
  play("buzzer");
}

function awaitSecond(second) {
  timer = setTimeout(() => {
    if (second === 0) return buzz();
    if (second === TICKS || player.lengthOf("tick") <= LONGEST_TICK) play("tick");
    awaitSecond(second - 1);
  }, endsAt - 1000 * second - performance.now());
}

function followRound({ state, remaining, leader }) {
  const now = performance.now();
  const told = state === "running" && remaining ? now + remaining : null;
  if (told === null || endsAt === null || Math.abs(told - endsAt) > JITTER_MS) {
    clearTimeout(timer);
    // The server's word that time is up can come just before our own timer.
    if (endsAt !== null && state !== "paused" && endsAt - now < JITTER_MS) buzz();
    endsAt = told;
    if (told !== null) awaitSecond(Math.min(TICKS, Math.floor(remaining / 1000)));
  }
  const wasOpen = lastState === "running" || lastState === "paused";
  if (wasOpen && state === "finished" && leader !== null) play("winner", Math.max(0, buzzerOverAt - now) / 1000);
  lastState = state;
}

if (!isSample) {
  player = new Player(new AudioContext());
  // A browser, unlike OBS, leaves this waiting until the page is clicked.
  player.context.resume().then(offer);
  addEventListener("click", () => player.context.resume());
  stage.addEventListener("thanked", ({ detail }) => play(detail.isGrand ? "grand" : "thanks"));
  stage.addEventListener("scores", ({ detail }) => followRound(detail));
  layers.set("sound", {
    receive(box, playing) {
      isOn = playing !== null;
      if (!isOn) return;
      player.volume = playing.volume;
      const own = new Map(playing.own);
      for (const cue of CUES) player.load(cue, own.get(cue));
    },
  });
}
