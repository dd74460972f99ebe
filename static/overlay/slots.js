// Each slot's votes, the leader, decay, and the pop that greets a gift.
import { grouped, setFitted, setText } from "./text.js";

// Drawing frames is most of the overlay's cost. So every animation, here and in the CSS, steps on one shared beat.
const BEAT_MS = 50;
const GREETING = { duration: 16 * BEAT_MS, easing: "steps(16)" };
const POP = { transform: ["scale(1.14)", "scale(1.3) rotate(-6deg)", "none", "none"], offset: [0, 0.125, 0.375, 1] };
const FLASH = { opacity: [0.9, 0, 0], offset: [0, 0.375, 1] };
const RISE = {
  opacity: [1, 1, 1, 0],
  transform: ["translateY(4px)", "translateY(-8px)", "translateY(-8px)", "translateY(-12px)"],
  offset: [0, 0.25, 0.875, 1],
};

export const slots = new Map();
let card = null;

export function findSlots(show) {
  const earlier = new Map(show.dataset.card === card ? slots : []);
  card = show.dataset.card;
  slots.clear();
  for (const element of show.querySelectorAll("[data-slot]")) {
    const [votes, sticker, flash, gain] = [".votes", ".sticker", ".flash", ".gain"].map((part) => element.querySelector(part));
    const id = element.dataset.slot;
    slots.set(id, { greetedUntil: 0, ...earlier.get(id), element, votes, sticker, flash, gain });
  }
}

export function showSlots(show, scores) {
  for (const score of scores.slots) {
    const slot = slots.get(score.id);
    const { element, score: before } = slot;
    slot.score = score;
    if (!score.votes) element.removeAttribute("data-votes");
    else if (element.dataset.votes !== score.votes) element.dataset.votes = score.votes;
    setFitted(slot.votes, score.votes ? grouped(score.votes, show) : "?");
    element.classList.toggle("leader", score.id === scores.leader);
    element.classList.toggle("fading", Boolean(score.fading));
    if (before?.votes && score.gift > (before.gift ?? 0)) {
      greet(show, slot, BigInt(score.votes) - BigInt(before.votes));
    }
  }
}

// Gifts that arrive during a pop add to its number, and do not start it again.
function greet(show, slot, gained) {
  if (!show.classList.contains("motion") || slot.element.closest(".page:not(.current), .away")) return;
  const now = performance.now();
  if (now >= slot.greetedUntil) {
    const beat = now - (now % BEAT_MS);
    slot.greetedUntil = beat + GREETING.duration;
    slot.gained = 0n;
    for (const [part, keyframes] of [[slot.sticker, POP], [slot.flash, FLASH], [slot.gain, RISE]]) {
      if (part) part.animate(keyframes, GREETING).startTime = beat;
    }
  }
  slot.gained += gained;
  if (slot.gain) setText(slot.gain, slot.gained > 0n ? `+${grouped(String(slot.gained), show)}` : "");
}
