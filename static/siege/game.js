// The game page.
import "./channel.js";
import "./clock.js";
import "./console.js";
import "./drawer.js";
import "./herald.js";
import "./map.js";

// An update from the server must not undo what the player has typed, chosen or unfolded.
const PLAYERS_OWN = {
  open: "details",
  value: 'input:not([type="hidden"], [type="radio"])',
  checked: "input",
  selected: "option",
};
Idiomorph.defaults.callbacks.beforeAttributeUpdated = (name, element) =>
  !(name in PLAYERS_OWN && element.matches(PLAYERS_OWN[name]));

document.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (!detail.successful || !detail.elt.matches(".command-form:not([data-queues])")) return;
  for (const field of detail.elt.querySelectorAll("input:not([type])")) field.value = "";
});

const answer = document.getElementById("answer");
document.addEventListener("click", ({ target }) => target.closest('[data-closes="answer"]') && answer.replaceChildren());
document.addEventListener("keydown", ({ key }) => key === "Escape" && answer.querySelector(".answer-sheet")?.remove());
