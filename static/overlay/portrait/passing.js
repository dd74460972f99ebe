// Shows what comes and goes, each thing once: not again after a reload, a lost link or a layer switched off and on.
import { replaceBrokenPictures } from "../stage.js";
import { refitAllText } from "../text.js";
import { isSample } from "./layers.js";

export function passingLayer(shown = () => {}) {
  let lastId = null;
  let timer = null;

  function receive(box, passing, { isFirst }) {
    if (isSample) return;
    if (!passing) return box.replaceChildren();
    if (passing.id === lastId) {
      if (box.firstElementChild) Idiomorph.morph(box, passing.html, { morphStyle: "innerHTML" });
    } else {
      lastId = passing.id;
      if (isFirst) return;
      box.innerHTML = passing.html;
      clearTimeout(timer);
      timer = setTimeout(() => box.replaceChildren(), passing.lasts);
      shown(box.firstElementChild);
    }
    refitAllText(box);
    replaceBrokenPictures(box);
  }

  return { receive };
}
