// Solo turns: who is on stage and who is next, and the standings at the end.
import { kinds } from "../kinds.js";
import { showLadder } from "../ladder.js";
import { slots } from "../slots.js";

kinds.set("solo", { showScores, showPage: showScores });

function showScores(show, { detail, slots: scores }) {
  if (show.querySelector(".ladder")) return showLadder(show, detail.rungs);
  const target = Number(show.querySelector(".solo").dataset.target);
  const shown = detail.stage ?? detail.next;
  for (const { id, votes } of scores) {
    const { element } = slots.get(id);
    element.classList.toggle("on-stage", id === shown);
    element.classList.toggle("next", id === detail.next && id !== shown);
    if (id !== shown || !target) continue;
    element.querySelector(".fill").style.transform = `translateX(${Math.round((Math.min(1, votes / target) - 1) * 100)}%)`;
  }
}
