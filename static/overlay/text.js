// Makes names and numbers fit their boxes. Measuring is slow, so a number is measured only when its length changes.

const NARROWEST_NAME = 0.7;
const changed = new Set();

export function grouped(digits, show) {
  return digits.replace(/\B(?=(\d{3})+$)/g, show.dataset.thousands);
}

export function setText(element, text) {
  if (element.textContent === text) return;
  if (text && element.firstChild) element.firstChild.data = text;
  else element.textContent = text;
}

export function setFitted(box, text) {
  const line = box.firstElementChild;
  if (line.textContent.length !== text.length) changed.add(box);
  setText(line, text);
}

export function refitAllText(root) {
  for (const box of root.querySelectorAll(".fit")) {
    box.classList.remove("wrapped");
    changed.add(box);
  }
  fitChangedText();
}

export function fitChangedText() {
  const ratios = [...changed].map((box) => [box, box.clientWidth / box.firstElementChild.offsetWidth]);
  changed.clear();
  for (const [box, ratio] of ratios) {
    const wraps = ratio < NARROWEST_NAME && box.classList.contains("name");
    box.classList.toggle("wrapped", wraps);
    box.style.setProperty("--fit", ratio < 1 && !wraps ? ratio : 1);
  }
}
