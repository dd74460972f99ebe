// A ranking: the top eight stay, and the rest take turns below them.
import { page } from "./rotation.js";
import { slots } from "./slots.js";
import { grouped, setText } from "./text.js";

const PODIUM = 3;
const ALWAYS_SHOWN = 8;
const IN_TURN = 4;
// From the top of one rung to the next; ladder.css has their heights.
const STEP = { podium: 66, middle: 50, rest: 43 };
const DIVIDE = 8;
// In a storm of gifts the ladder would never stand still, which is hard to read and costly to draw.
const SLIDE_EVERY_MS = 900;
let slidAt = -Infinity;
let nextSlide = null;

function topOf(place) {
  if (place <= PODIUM) return place * STEP.podium;
  if (place < ALWAYS_SHOWN) return topOf(PODIUM) + (place - PODIUM) * STEP.middle;
  return topOf(ALWAYS_SHOWN - 1) + STEP.middle + DIVIDE + ((place - ALWAYS_SHOWN) % IN_TURN) * STEP.rest;
}

export function showLadder(show, rungs) {
  rank(show, rungs);
  for (const rung of rungs) {
    const { element } = slots.get(rung.id);
    const below = element.dataset.rank - 1 - ALWAYS_SHOWN;
    element.classList.toggle("away", below >= 0 && Math.floor(below / IN_TURN) !== page);
    element.querySelector(".fill").style.transform = `translateX(${Math.round((rung.share - 1) * 100)}%)`;
    setText(element.querySelector(".needed"), grouped(rung.needed ?? "", show));
  }
}

// Overtakes that follow each other closely share one slide. A new first place, and so a new layout, never waits.
function rank(show, rungs) {
  clearTimeout(nextSlide);
  const elements = rungs.map((rung) => slots.get(rung.id).element);
  const highestMoved = elements.findIndex((element, place) => element.dataset.rank !== String(place + 1));
  if (highestMoved < 0) return;
  const wait = slidAt + SLIDE_EVERY_MS - performance.now();
  if (highestMoved > 0 && wait > 0) {
    nextSlide = setTimeout(() => document.getElementById("ladder") && showLadder(show, rungs), wait);
    return;
  }
  slidAt = performance.now();
  elements.forEach(setPlace);
  const lowest = Math.min(rungs.length, ALWAYS_SHOWN + IN_TURN) - 1;
  const lowestStep = lowest < PODIUM ? STEP.podium : lowest < ALWAYS_SHOWN ? STEP.middle : STEP.rest;
  show.querySelector(".ladder").style.height = `${topOf(lowest) + lowestStep}px`;
}

function setPlace(element, place) {
  if (element.dataset.rank === String(place + 1)) return;
  const medal = element.querySelector(".medal");
  element.dataset.rank = medal.dataset.place = medal.textContent = place + 1;
  element.style.transform = `translateY(${topOf(place)}px)`;
  element.style.zIndex = slots.size - place; // Whoever overtakes passes in front.
  element.classList.toggle("podium", place < PODIUM);
  element.classList.toggle("rest", place >= ALWAYS_SHOWN);
}
