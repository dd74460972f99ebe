// Marks the ends of a list beyond which there is more. A phone shows no scroll bar until it is scrolled.
(() => {
  const SLACK_PX = 8;

  function mark() {
    for (const frame of document.querySelectorAll(".scrolls")) {
      const { scrollLeft, scrollWidth, clientWidth } = frame.firstElementChild;
      frame.classList.toggle("more-before", scrollLeft > SLACK_PX);
      frame.classList.toggle("more-after", scrollWidth - clientWidth - scrollLeft > SLACK_PX);
    }
  }

  // The arrows are drawn by the frame, so a press on one has the frame as its target.
  document.addEventListener("click", ({ target, offsetX }) => {
    if (!target.matches(".scrolls")) return;
    const direction = offsetX < target.clientWidth / 2 ? -1 : 1;
    target.firstElementChild.scrollBy({ left: direction * target.clientWidth * 0.7, behavior: "smooth" });
  });
  for (const type of ["scroll", "resize", "load", "htmx:wsAfterMessage"]) addEventListener(type, mark, true);
})();
