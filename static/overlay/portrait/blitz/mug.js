// A viewer's round picture, over their initial.
import { onBeat } from "../../beat.js";
import { setText } from "../../text.js";

export function showMug(mug, key, { name, picture }) {
  const [initial, shown] = mug.children;
  setText(initial, (name.match(/[\p{L}\p{N}]/u)?.[0] ?? "•").toUpperCase());
  if (mug.dataset.of !== key) {
    mug.dataset.of = key;
    mug.style.setProperty("--hue", hashOf(key) % 360);
  }
  const address = picture ? `/pictures/${picture}` : null;
  if ((shown?.dataset.address ?? null) === address) return;
  shown?.remove();
  if (!address) return;
  const photo = mug.appendChild(document.createElement("i"));
  photo.dataset.address = address;
  // Loaded out of sight, so that its arrival costs no frame of its own.
  const loading = Object.assign(new Image(), { src: address });
  loading.onload = () => onBeat(() => (photo.style.backgroundImage = `url("${loading.src}")`));
}

export function hashOf(key) {
  return [...key].reduce((hash, letter) => (hash * 137 + letter.codePointAt(0) * 61) % 100003, 7);
}
