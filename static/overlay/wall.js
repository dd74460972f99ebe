// The wall's pages.

const FADE_MS = 400;

export function showWallPage(show, page) {
  show.querySelectorAll(".page").forEach((element, index) => {
    if (index !== page && element.classList.contains("current")) {
      element.classList.add("leaving");
      setTimeout(() => element.classList.remove("leaving"), FADE_MS);
    }
    element.classList.toggle("current", index === page);
  });
}
