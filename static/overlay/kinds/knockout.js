// A knockout: the ladder, who is in danger or out, and one line of news above it.
import { kinds } from "../kinds.js";
import { showLadder } from "../ladder.js";
import { slots } from "../slots.js";
import { grouped, setText } from "../text.js";

kinds.set("knockout", { showScores, showPage: showScores });

function showScores(show, { detail }) {
  // While everyone is level, nobody is behind.
  const behind = detail.in_danger.length + detail.out.length < slots.size ? detail.in_danger : [];
  showLadder(show, detail.rungs);
  for (const [id, { element }] of slots) {
    element.classList.toggle("out", detail.out.includes(id));
    element.classList.toggle("in-danger", behind.includes(id));
    element.classList.toggle("champion", id === detail.champion);
    setText(element.querySelector(".to-be-safe .needed"), behind.includes(id) ? grouped(detail.to_be_safe ?? "", show) : "");
  }
  const [news, about] = newsOf(detail, behind);
  const line = show.querySelector(".news");
  if (line.dataset.news !== news) line.dataset.news = news;
  setText(line.querySelector(".who"), about.map((id) => slots.get(id).element.querySelector(".who").textContent).join(" · "));
}

function newsOf({ champion, went_out: wentOut, tied }, behind) {
  if (champion) return ["champion", [champion]];
  if (wentOut) return ["went-out", [wentOut]];
  if (tied) return ["tied", []];
  return behind.length ? ["danger", behind] : ["quiet", []];
}
