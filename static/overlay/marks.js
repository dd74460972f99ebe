// Marks on a slot. Each is written only if it changed, since any write restyles.
import { setText } from "./text.js";

// Null takes it off. Returns whether it changed.
export function setData(element, name, value) {
  if (element.dataset[name] === (value === null ? undefined : String(value))) return false;
  if (value === null) delete element.dataset[name];
  else element.dataset[name] = value;
  return true;
}

export function setMedal(element, place) {
  const medal = element.querySelector(".medal");
  setData(medal, "place", place);
  setText(medal, String(place ?? ""));
}
