// Plays a cue on the set-up page, as the overlay would, when it is asked for or has just been uploaded.
import { Player } from "../overlay/portrait/player.js";

const panel = document.getElementById("sound");
let player = null;

async function listen(row) {
  const { cue, url, unplayable } = row.dataset;
  player?.context.close(); // Ends what is still playing.
  const mine = (player = new Player(new AudioContext()));
  mine.volume = panel.querySelector("[name=volume]").valueAsNumber;
  if (url && !(await mine.load(cue, url))) Object.assign(row.querySelector(".problem"), { textContent: unplayable, hidden: false });
  if (mine === player) mine.play(cue);
}

panel.addEventListener("click", ({ target }) => target.closest("[data-listen]") && listen(target.closest("[data-cue]")));
panel.addEventListener("htmx:load", ({ target }) => target.matches("[data-new]") && listen(target));
