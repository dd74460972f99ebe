// A PK's bar, totals and supporters.
import { onBeat } from "../beat.js";
import { kinds } from "../kinds.js";
import { grouped, setFitted, setText } from "../text.js";

const NEAR = 0.03;
const share = { wanted: 0.5, drawn: 0.5, isMoving: false };

kinds.set("pk", { showScores });

function showScores(show, { detail: duel, fog }) {
  share.wanted = duel.share;
  const isNew = !show.querySelector(".pull").style.getPropertyValue("--share");
  if (isNew) share.drawn = share.wanted;
  if (isNew || !share.isMoving) moveBar(show);
  for (const side of ["left", "right"]) {
    const { total, supporters } = duel[side];
    const box = show.querySelector(`.total.${side}`);
    if (total === null) box.removeAttribute("data-total");
    else box.dataset.total = total;
    setFitted(box, total === null ? "???" : grouped(total, show));
    show.querySelectorAll(`.supporters.${side} .supporter`).forEach((row, place) => {
      const { name, votes } = supporters[place] ?? {};
      const given = row.querySelector(".given");
      row.classList.toggle("vacant", name === undefined);
      setText(row.querySelector(".who"), name ?? "");
      if (given) setText(given, votes ? grouped(votes, show) : fog ? "?" : "");
    });
  }
}

// A long way is gone in a few beats, each taking most of what is left.
function moveBar(show) {
  const left = share.wanted - share.drawn;
  share.isMoving = Math.abs(left) > NEAR;
  share.drawn = share.isMoving ? share.drawn + left * 0.6 : share.wanted;
  // On the bar as a whole, it would restyle all of the bar's art with each gift.
  for (const part of show.querySelectorAll(".pull, .knot")) part.style.setProperty("--share", share.drawn);
  if (share.isMoving) onBeat(() => moveBar(show));
}
