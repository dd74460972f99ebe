// Each slot's votes, the leader, decay, and the pop that greets a gift.
import { grouped, setFitted, setText } from "./text.js";

// Drawing frames is most of the overlay's cost. So every animation, here and in the CSS, steps on one shared beat.
const BEAT_MS = 1000 / 15;
const GREETING_MS = 12 * BEAT_MS;
const POP = [{ transform: ["scale(1.3) rotate(-6deg)", "none"] }, { duration: 4 * BEAT_MS, easing: "steps(4)" }];

export const slots = new Map();
let card = null;

export function findSlots(show) {
  const earlier = new Map(show.dataset.card === card ? slots : []);
  card = show.dataset.card;
  slots.clear();
  for (const element of show.querySelectorAll("[data-slot]")) {
    const [votes, sticker, gain] = [".votes", ".sticker", ".gain"].map((part) => element.querySelector(part));
    const id = element.dataset.slot;
    slots.set(id, { greetedUntil: 0, ...earlier.get(id), element, votes, sticker, gain, stale: true });
  }
}

export function showSlots(show, scores) {
  for (const score of scores.slots) {
    const slot = slots.get(score.id);
    const { element, score: before } = slot;
    element.classList.toggle("leader", score.id === scores.leader);
    if (!slot.stale && ["votes", "gift", "fading"].every((key) => score[key] === before[key])) continue;
    Object.assign(slot, { score, stale: false });
    if (score.votes) element.dataset.votes = score.votes;
    else element.removeAttribute("data-votes");
    setFitted(slot.votes, score.votes ? grouped(score.votes, show) : "?");
    element.classList.toggle("fading", Boolean(score.fading));
    if (before?.votes && score.gift > (before.gift ?? 0)) {
      greet(show, slot, BigInt(score.votes) - BigInt(before.votes));
    }
  }
}

// Shown and hidden outright: with a fade on every gift, the browser would never stop animating.
function showGain(slot) {
  const { gain } = slot;
  clearTimeout(slot.hiding);
  gain?.classList.add("shown");
  slot.hiding = setTimeout(() => gain?.classList.remove("shown"), slot.greetedUntil - performance.now());
}

// Gifts that arrive during a pop add to its number, and do not start it again.
function greet(show, slot, gained) {
  if (!show.classList.contains("motion") || slot.element.closest(".page:not(.current), .away")) return;
  const now = performance.now();
  if (now >= slot.greetedUntil) {
    const beat = now - (now % BEAT_MS);
    slot.greetedUntil = beat + GREETING_MS;
    slot.gained = 0n;
    slot.sticker.animate(...POP).startTime = beat;
    showGain(slot);
  }
  slot.gained += gained;
  if (slot.gain) setText(slot.gain, slot.gained > 0n ? `+${grouped(String(slot.gained), show)}` : "");
}
