// A ranking down the side. Ten lines fit; with more hosts, seven stay and the rest take turns in the last three.
import { page } from "../rotation.js";
import { slide } from "../slide.js";
import { slots } from "../slots.js";
import { grouped, refitAllText, setFitted, setText } from "../text.js";
import { setData, setMedal } from "../marks.js";

const LINES = 10;
const IN_TURN = 3;
const STEP = { roomy: 131, full: 91 }; // From the top of one lane to the next; rail.css has their heights.

// `pinned` is a slot that stays in view wherever it ranks, and `out` those that have no place.
export function showRail(show, rungs, { pinned = null, out = [] } = {}) {
  const ids = rungs.map((rung) => rung.id);
  const shown = linesOf(ids, pinned);
  const ladder = show.querySelector(".ladder");
  const isRoomy = ladder.parentElement.classList.contains("roomy");
  const step = isRoomy ? STEP.roomy : STEP.full;
  slide(ladder, shown, (line) => line * step, (order) => {
    for (const [id, { element, score }] of slots) {
      element.classList.toggle("away", !order.includes(id));
      setData(element, "rank", ids.indexOf(id) + 1);
      setMedal(element, score.votes === "0" || out.includes(id) ? null : ids.indexOf(id) + 1);
    }
  });
  for (const { id, share, needed } of rungs) {
    const { element } = slots.get(id);
    element.classList.toggle("chasing", needed !== null && rungs[0].share > 0);
    element.querySelector(".fill").style.transform = `translateX(${Math.round((share - 1) * 100)}%)`;
    if (isRoomy && needed !== null) setNeeded(show, element.querySelector(".chase"), needed);
  }
}

export function setNeeded(show, note, votes) {
  setFitted(note, `+${grouped(votes, show)} ${note.dataset.words}`);
}

function linesOf(ids, pinned) {
  if (ids.length <= LINES) return ids;
  const staying = ids.slice(0, LINES - IN_TURN);
  if (pinned !== null && !staying.includes(pinned)) staying.splice(-1, 1, pinned);
  const inTurn = ids.filter((id) => !staying.includes(id)).slice(page * IN_TURN, (page + 1) * IN_TURN);
  return ids.filter((id) => staying.includes(id) || inTurn.includes(id));
}

// Puts one of the headline's verdicts, and that slot's name, in the countdown's place. Null takes it away.
export function announce(show, verdict, id = null) {
  const result = show.querySelector(".result");
  if (!setData(result, "said", verdict && `${verdict} ${id}`)) return;
  const name = result.querySelector(".name");
  show.classList.toggle("has-verdict", verdict !== null);
  result.classList.toggle("announced", verdict !== null);
  for (const word of result.querySelectorAll(".verdict")) word.hidden = word.dataset.verdict !== verdict;
  name.hidden = id === null;
  setText(name.firstElementChild, slots.get(id)?.element.querySelector(".name").textContent ?? "");
  refitAllText(result);
}
