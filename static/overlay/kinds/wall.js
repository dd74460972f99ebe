// The wall's pages.
import { kinds } from "../kinds.js";

const FADE_MS = 400;

kinds.set("wall", { showPage, drawsEveryUpdate: true });

export function showPage(show, scores, page) {
  show.querySelectorAll(".page").forEach((element, index) => {
    if (index !== page && element.classList.contains("current")) {
      element.classList.add("leaving");
      setTimeout(() => element.classList.remove("leaving"), FADE_MS);
    }
    element.classList.toggle("current", index === page);
  });
}
