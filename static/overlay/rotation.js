// Turns the pages. A new layout keeps the page on show, and the time it has had.

export let page = 0;
let turnedAt = performance.now();
let timer = null;

export function setRotation(show, showPage) {
  const pager = show.querySelector(".pager");
  const pages = Number(pager?.dataset.pages ?? 1);
  if (timer === null || page >= pages) [page, turnedAt] = [0, performance.now()];
  clearTimeout(timer);
  timer = null;

  function hold() {
    showPage(page);
    if (!pager) return;
    pager.querySelector(".page-number").textContent = page + 1;
    timer = setTimeout(turn, turnedAt + show.dataset.rotation * 1000 - performance.now());
  }

  function turn() {
    [page, turnedAt] = [(page + 1) % pages, performance.now()];
    hold();
  }

  hold();
}
