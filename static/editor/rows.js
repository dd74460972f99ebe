// Reordering slots: by dragging a row's handle, or with the arrow keys on it.
import { sendFrom } from "./fields.js";
import { holdRedraws } from "./outbox.js";

const list = document.getElementById("slot-rows");
const announcer = document.getElementById("announcer");
const rows = () => [...list.querySelectorAll(".slot-row")];

function saveMove(row) {
  const place = rows().indexOf(row);
  announcer.textContent = announcer.dataset.moved.replace("{place}", place + 1);
  sendFrom(row, { type: "move", value: place });
}

new Sortable(list, {
  draggable: ".slot-row",
  handle: ".handle",
  direction: "vertical",
  animation: 150,
  // One way of dragging for mouse and finger, which also scrolls the page at its edges.
  forceFallback: true,
  fallbackTolerance: 3,
  scrollSensitivity: 110,
  onChoose: () => holdRedraws(true),
  onUnchoose: () => setTimeout(holdRedraws, 0, false),
  onUpdate: ({ item }) => saveMove(item),
});

list.addEventListener("keydown", (event) => {
  const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
  if (!step || !event.target.matches(".handle")) return;
  event.preventDefault();
  const row = event.target.closest(".slot-row");
  const neighbour = rows()[rows().indexOf(row) + step];
  if (!neighbour) return;
  // The neighbour is what moves, since a moved element loses the focus.
  row.insertAdjacentElement(step < 0 ? "afterend" : "beforebegin", neighbour);
  row.scrollIntoView({ block: "nearest" });
  saveMove(row);
});
