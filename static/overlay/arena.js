// An Arena's ladder: the top eight stay, and the rest take turns below them.
import { page } from "./rotation.js";
import { slots } from "./slots.js";
import { grouped, setText } from "./text.js";

const PODIUM = 3;
const ALWAYS_SHOWN = 8;
const IN_TURN = 4;
// From the top of one rung to the next; arena.css has their heights.
const STEP = { podium: 66, middle: 50, rest: 43 };
const DIVIDE = 8;

function topOf(place) {
  if (place <= PODIUM) return place * STEP.podium;
  if (place < ALWAYS_SHOWN) return topOf(PODIUM) + (place - PODIUM) * STEP.middle;
  return topOf(ALWAYS_SHOWN - 1) + STEP.middle + DIVIDE + ((place - ALWAYS_SHOWN) % IN_TURN) * STEP.rest;
}

export function showArena(show, rungs) {
  const lowest = Math.min(rungs.length, ALWAYS_SHOWN + IN_TURN) - 1;
  const lowestStep = lowest < PODIUM ? STEP.podium : lowest < ALWAYS_SHOWN ? STEP.middle : STEP.rest;
  show.querySelector(".ladder").style.height = `${topOf(lowest) + lowestStep}px`;
  rungs.forEach((rung, place) => {
    const { element } = slots.get(rung.id);
    const rest = place >= ALWAYS_SHOWN;
    if (element.dataset.rank !== String(place + 1)) setPlace(element, place);
    element.classList.toggle("away", rest && Math.floor((place - ALWAYS_SHOWN) / IN_TURN) !== page);
    element.querySelector(".fill").style.transform = `translateX(${Math.round((rung.share - 1) * 100)}%)`;
    setText(element.querySelector(".needed"), grouped(rung.needed ?? "", show));
  });
}

function setPlace(element, place) {
  const medal = element.querySelector(".medal");
  element.dataset.rank = medal.dataset.place = medal.textContent = place + 1;
  element.style.transform = `translateY(${topOf(place)}px)`;
  element.style.zIndex = slots.size - place; // Whoever overtakes passes in front.
  element.classList.toggle("podium", place < PODIUM);
  element.classList.toggle("rest", place >= ALWAYS_SHOWN);
}
