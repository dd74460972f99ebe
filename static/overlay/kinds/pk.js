// A PK's bar, totals and supporters.
import { kinds } from "../kinds.js";
import { grouped, setFitted, setText } from "../text.js";

kinds.set("pk", { showScores });

function showScores(show, { detail: duel, fog }) {
  // On the bar as a whole, it would restyle all of the bar's art with each gift.
  for (const part of show.querySelectorAll(".pull, .knot")) part.style.setProperty("--share", duel.share);
  for (const side of ["left", "right"]) {
    const { total, supporters } = duel[side];
    const box = show.querySelector(`.total.${side}`);
    if (total === null) box.removeAttribute("data-total");
    else box.dataset.total = total;
    setFitted(box, total === null ? "???" : grouped(total, show));
    show.querySelectorAll(`.supporters.${side} .supporter`).forEach((row, place) => {
      const { name, votes } = supporters[place] ?? {};
      setText(row.querySelector(".who"), name ?? "");
      setText(row.querySelector(".given"), votes ? grouped(votes, show) : fog ? "?" : "");
    });
  }
}
