// Each slot's votes, the leader, decay, and the pop that greets a gift.
import { onBeat } from "./beat.js";
import { grouped, setFitted, setText } from "./text.js";

const GREETING_MS = 800;
const POP = ["scale(1.3) rotate(-6deg)", "scale(1.15) rotate(-3deg)"];
// By sticker. They are stepped from here, since an animation of the browser's own wakes it 60 times a second.
const greetings = new Map();

export const slots = new Map();
let card = null;

export function findSlots(show) {
  const earlier = new Map(show.dataset.card === card ? slots : []);
  card = show.dataset.card;
  slots.clear();
  for (const element of show.querySelectorAll("[data-slot]")) {
    const [votes, sticker, gain, pending] = [".votes", ".sticker", ".gain", ".pending"].map((part) => element.querySelector(part));
    const id = element.dataset.slot;
    slots.set(id, { ...earlier.get(id), element, votes, sticker, gain, pending, stale: true });
  }
}

export function showSlots(show, scores) {
  for (const score of scores.slots) {
    const slot = slots.get(score.id);
    const { element, score: before } = slot;
    element.classList.toggle("leader", score.id === scores.leader);
    if (!slot.stale && ["votes", "gift", "fading", "pending"].every((key) => score[key] === before[key])) continue;
    Object.assign(slot, { score, stale: false });
    if (score.votes) element.dataset.votes = score.votes;
    else element.removeAttribute("data-votes");
    setFitted(slot.votes, score.votes ? grouped(score.votes, show) : "?");
    if (slot.pending) setText(slot.pending, score.pending ? `+${grouped(score.pending, show)}` : "");
    element.classList.toggle("fading", Boolean(score.fading));
    if (before?.votes && score.gift > (before.gift ?? 0)) {
      greet(show, slot, BigInt(score.votes) - BigInt(before.votes));
    }
  }
}

// Gifts that arrive during a greeting add to its number, and do not start it again.
function greet(show, slot, gained) {
  if (!slot.sticker || !show.classList.contains("motion") || slot.element.closest(".page:not(.current), .away")) return;
  if (!greetings.has(slot.sticker)) {
    if (!greetings.size) onBeat(stepGreetings);
    greetings.set(slot.sticker, { beat: 0, until: performance.now() + GREETING_MS, gained: 0n, gain: slot.gain });
    slot.sticker.style.transform = POP[0];
    slot.gain?.classList.add("shown");
  }
  const greeting = greetings.get(slot.sticker);
  greeting.gained += gained;
  if (slot.gain) setText(slot.gain, greeting.gained > 0n ? `+${grouped(String(greeting.gained), show)}` : "");
}

function stepGreetings() {
  for (const [sticker, greeting] of greetings) {
    greeting.beat += 1;
    if (greeting.beat <= POP.length) sticker.style.transform = POP[greeting.beat] ?? "";
    if (greeting.beat < POP.length || performance.now() < greeting.until) continue;
    greeting.gain?.classList.remove("shown");
    greetings.delete(sticker);
  }
  if (greetings.size) onBeat(stepGreetings);
}
