// The log only ever grows at its end, and follows that end unless its reader has scrolled back.
(() => {
  const KEPT = 200;
  const NEAR_END_PX = 24;
  const scroller = document.getElementById("scroller");
  const log = document.getElementById("log");
  const latest = document.getElementById("latest");
  const composer = document.getElementById("composer");
  const field = composer.elements.text;
  let following = true;
  let lastTop = 0;

  function toEnd() {
    following = true;
    latest.hidden = true;
    while (log.children.length > KEPT) log.firstElementChild.remove();
    scroller.scrollTop = scroller.scrollHeight;
    lastTop = scroller.scrollTop;
  }

  function noteScroll() {
    const atEnd = scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight < NEAR_END_PX;
    if (atEnd || scroller.scrollTop < lastTop) following = atEnd;
    if (atEnd) latest.hidden = true;
    lastTop = scroller.scrollTop;
  }

  function takeArrivals() {
    const last = log.lastElementChild?.value ?? 0;
    const news = [...document.getElementById("arrivals").children].filter((entry) => entry.value > last);
    document.getElementById("arrivals").replaceChildren();
    if (!news.length) return;
    noteScroll();
    for (const entry of news) {
      entry.classList.toggle("mine", entry.dataset.by === log.dataset.me);
      entry.classList.toggle("new", last > 0);
      log.append(entry);
    }
    if (following) toEnd();
    else latest.hidden = false;
  }

  scroller.addEventListener("scroll", noteScroll);
  latest.addEventListener("click", toEnd);
  new ResizeObserver(() => following && toEnd()).observe(scroller);
  document.fonts.ready.then(() => following && toEnd());
  document.addEventListener("htmx:wsAfterMessage", takeArrivals);
  takeArrivals();

  // The field empties at once, so that the next line can be typed, and a refused line comes back.
  const lineOf = (request) => request.requestConfig.parameters.text;
  composer.addEventListener("pressed", () => {
    field.value = "";
    toEnd();
  });
  composer.addEventListener("htmx:beforeRequest", (event) => lineOf(event.detail).trim() || event.preventDefault());
  composer.addEventListener("htmx:afterRequest", ({ detail }) => {
    if (!detail.successful) field.value = `${lineOf(detail)} ${field.value}`.trim();
  });
  // A tap on Send must not take the focus, which would put the keyboard away.
  composer.addEventListener("mousedown", (event) => event.target.closest("#send") && event.preventDefault());
})();
