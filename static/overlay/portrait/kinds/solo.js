// Gives the three seats of a solo card: the large one, and two beside it.
import { kinds } from "../../kinds.js";
import { slots } from "../../slots.js";
import { refitAllText } from "../../text.js";
import { setData, setMedal } from "../../marks.js";

kinds.set("solo", { showScores });

function seatsOf({ state, leader, detail: { stage, next, rungs } }) {
  if (state === "finished") return rungs.slice(0, 3).map(({ id }) => [id, id === leader ? "winner" : null]);
  const wanted = [[stage, "stage"], [next, "next"], [leader, "leader"]];
  return wanted.filter(([id], seat) => id !== null && wanted.findIndex(([other]) => other === id) === seat);
}

function showScores(show, scores) {
  const seats = seatsOf(scores);
  const target = Number(show.querySelector(".turns").dataset.target);
  let isReseated = false;
  for (const [id, { element, score }] of slots) {
    const seat = seats.findIndex(([seated]) => seated === id);
    if (setData(element, "seat", seat < 0 ? null : seat)) isReseated = true;
    setData(element, "role", seats[seat]?.[1] ?? null);
    setMedal(element, scores.state === "finished" && seat > 0 && score.votes !== "0" ? seat + 1 : null);
    if (target && seat === 0) {
      element.querySelector(".fill").style.transform = `translateX(${Math.floor(Math.min(score.votes / target, 1) * 100) - 100}%)`;
    }
  }
  if (isReseated) refitAllText(show);
}
