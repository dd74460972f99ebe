// Slides slots to their lines in a ranking.
import { drawSoon, onBeat } from "./beat.js";
import { slots } from "./slots.js";

// In a storm of gifts a ranking would never stand still, which is hard to read and costly to draw.
const SLIDE_EVERY_MS = 900;
const WAY = [0.5, 0.85, 1]; // How far a slide has come at each beat.
let tops = new Map();
let slidAt = -Infinity;
let nextSlide = null;
let wanted = null;

// Overtakes that follow each other closely share one slide. A new first place, and a new layout, never wait.
// `arrange` is called as the slots set off, to mark their places.
export function slide(ladder, order, topOf, arrange) {
  clearTimeout(nextSlide);
  wanted = order;
  const drawn = ladder.dataset.order && JSON.parse(ladder.dataset.order); // A morph wipes it.
  const isSame = drawn && drawn.length === order.length && drawn.every((id, line) => id === order[line]);
  const wait = slidAt + SLIDE_EVERY_MS - performance.now();
  if (!isSame && drawn && drawn[0] === order[0] && wait > 0) {
    nextSlide = setTimeout(drawSoon, wait, () => wanted === order && ladder.isConnected && slide(ladder, order, topOf, arrange));
    return;
  }
  arrange(order);
  if (isSame) return;
  ladder.dataset.order = JSON.stringify(order);
  slidAt = performance.now();
  const from = drawn ? tops : new Map();
  const to = (tops = new Map(order.map((id, line) => [id, topOf(line)])));
  order.forEach((id, line) => (slots.get(id).element.style.zIndex = order.length - line)); // Whoever overtakes passes in front.

  function move(beat) {
    if (to !== tops) return;
    for (const [id, top] of to) {
      const start = from.get(id) ?? top;
      slots.get(id)?.element.style.setProperty("transform", `translateY(${Math.round(start + (top - start) * WAY[beat])}px)`);
    }
    if (beat + 1 < WAY.length) onBeat(() => move(beat + 1));
  }
  move(0);
}
