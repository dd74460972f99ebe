// Opens the gift picker for a slot's chip, and sends the gift that is chosen.
import { sendFrom } from "./fields.js";
import { settled } from "./outbox.js";

const PICTURES_EVERY_MS = 1500;
const picker = document.getElementById("picker");
const form = document.getElementById("gift-search");
const gifts = document.getElementById("gifts");
let chip;
let pressed;

document.getElementById("editor").addEventListener("click", async ({ target }) => {
  if (!target.closest(".chip")) return;
  chip = target.closest(".chip");
  form.elements.slot.value = chip.closest("[data-slot]").dataset.slot;
  form.elements.search.value = "";
  gifts.replaceChildren();
  picker.showModal();
  // On a phone the keyboard would cover the gifts.
  if (matchMedia("(pointer: fine)").matches) form.elements.search.focus();
  await settled(); // So that a gift chosen a moment ago shows as used.
  htmx.trigger(form, "open");
});

// Selecting the search text and letting go outside is also a click on the backdrop.
picker.addEventListener("pointerdown", ({ target }) => (pressed = target));
picker.addEventListener("click", ({ target }) => {
  const gift = target.closest("[data-gift]");
  if (gift) sendFrom(chip, { type: "sticker", value: Number(gift.dataset.gift) });
  if (gift || (target === picker && pressed === picker) || target.closest("#close-picker")) picker.close();
});

form.addEventListener("keydown", (event) => {
  if (event.key !== "ArrowDown" || event.target !== form.elements.search) return;
  event.preventDefault();
  gifts.querySelector("button:enabled")?.focus();
});
gifts.addEventListener("htmx:afterSwap", () => gifts.scrollTo(0, 0));

async function showNewPictures() {
  const awaiting = picker.open ? gifts.querySelectorAll("[data-awaits-picture]") : [];
  if (!awaiting.length) return;
  const pictures = await fetch(gifts.dataset.pictures).then((response) => response.json()).catch(() => ({}));
  for (const gift of awaiting) {
    if (!pictures[gift.dataset.gift]) continue;
    gift.querySelector("img").src = pictures[gift.dataset.gift];
    delete gift.dataset.awaitsPicture;
  }
}
setInterval(showNewPictures, PICTURES_EVERY_MS);
