// Hapus Slot asks nothing, so each removal can be taken back, the latest first.
import { sendFrom, toast } from "./fields.js";
import { send } from "./outbox.js";

const bar = document.getElementById("undo");
const key = `removed slots${location.search}`; // Kept for each card, so that a reload loses none.
const removed = JSON.parse(sessionStorage.getItem(key) ?? "[]");

function showLatest() {
  sessionStorage.setItem(key, JSON.stringify(removed));
  bar.hidden = !removed.length;
  bar.querySelector("p").textContent = removed.at(-1)?.says;
}

showLatest();

document.getElementById("editor").addEventListener("click", async ({ target }) => {
  const button = target.closest(".remove");
  if (!button) return;
  const removal = { slot: button.closest("[data-slot]").dataset.slot, says: button.dataset.removed };
  if (await sendFrom(button, { type: "remove" })) return;
  if (removed.at(-1)?.slot !== removal.slot) removed.push(removal);
  showLatest();
});

document.getElementById("undo-removal").addEventListener("click", async () => {
  const removal = removed.pop();
  showLatest();
  const refusal = await send({ type: "restore", slot: removal.slot });
  if (!refusal) return;
  toast(refusal, true);
  removed.push(removal); // It may work once its sticker is free again.
  showLatest();
});

document.getElementById("undo-close").addEventListener("click", () => {
  removed.length = 0;
  showLatest();
});
