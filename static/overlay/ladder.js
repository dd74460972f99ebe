// A ranking: the top eight stay, and the rest take turns below them.
import { setData, setMedal } from "./marks.js";
import { page } from "./rotation.js";
import { slide } from "./slide.js";
import { slots } from "./slots.js";
import { grouped, setText } from "./text.js";

const PODIUM = 3;
const ALWAYS_SHOWN = 8;
const IN_TURN = 4;
// From the top of one rung to the next; ladder.css has their heights.
const STEP = { podium: 66, middle: 50, rest: 43 };
const DIVIDE = 8;

function topOf(place) {
  if (place <= PODIUM) return place * STEP.podium;
  if (place < ALWAYS_SHOWN) return topOf(PODIUM) + (place - PODIUM) * STEP.middle;
  return topOf(ALWAYS_SHOWN - 1) + STEP.middle + DIVIDE + ((place - ALWAYS_SHOWN) % IN_TURN) * STEP.rest;
}

export function showLadder(show, rungs) {
  const ladder = show.querySelector(".ladder");
  const lowest = Math.min(rungs.length, ALWAYS_SHOWN + IN_TURN) - 1;
  const lowestStep = lowest < PODIUM ? STEP.podium : lowest < ALWAYS_SHOWN ? STEP.middle : STEP.rest;
  ladder.style.height = `${topOf(lowest) + lowestStep}px`;
  slide(ladder, rungs.map((rung) => rung.id), topOf, (order) => order.forEach(setPlace));
  for (const rung of rungs) {
    const { element, score } = slots.get(rung.id);
    const below = element.dataset.rank - 1 - ALWAYS_SHOWN;
    element.classList.toggle("away", below >= 0 && Math.floor(below / IN_TURN) !== page);
    element.classList.toggle("chasing", rung.needed !== null && rungs[0].share > 0);
    setMedal(element, score.votes === "0" ? null : element.dataset.rank);
    element.querySelector(".fill").style.transform = `translateX(${Math.round((rung.share - 1) * 100)}%)`;
    setText(element.querySelector(".needed"), grouped(rung.needed ?? "", show));
  }
}

function setPlace(id, place) {
  const { element } = slots.get(id);
  if (!setData(element, "rank", place + 1)) return;
  element.classList.toggle("podium", place < PODIUM);
  element.classList.toggle("rest", place >= ALWAYS_SHOWN);
}
