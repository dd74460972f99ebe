// Turns what is pressed and typed into changes, and protects typing until the server has taken it.
import { redraw, send } from "./outbox.js";

const TYPING_PAUSE_MS = 250;
const NUMBER_PAUSE_MS = 600;
const editor = document.getElementById("editor");
// Each control whose typing is not stored yet: { timer, sent, refused }.
const unsaved = new Map();
let beingTyped = null;

const controlOf = (element) => element.closest?.("[data-change]");
const isTyped = (element) => element.matches("input:not([type=radio], [type=checkbox])");
const problemNear = (control) => control.closest("[data-problems]")?.querySelector(".problem");

export const isProtected = (element) => unsaved.has(controlOf(element)) || (beingTyped && controlOf(element) === beingTyped);
export const unsavedControls = () => [...unsaved.keys()].filter((control) => control.isConnected);
export const refusedControl = () => unsavedControls().find((control) => unsaved.get(control).refused);
// On air, the 1 on the way to 15 would lift a fog or wipe votes, and viewers would read half a word.
export const waitsForEnter = (control) => "onAir" in editor.dataset && control.type !== "range";
export const commitAll = () => unsavedControls().forEach(commit);

export function showProblem(control, message) {
  const problem = control.isConnected && problemNear(control);
  if (problem) Object.assign(problem, { textContent: message, hidden: false });
  else toast(message, true);
}

export function toast(value, bad = false) {
  document.dispatchEvent(new CustomEvent("toast", { detail: { value, bad } }));
}

export async function sendFrom(control, change) {
  forgetRefusalsNear(control);
  const refusal = await send({ slot: control.closest("[data-slot]")?.dataset.slot, ...change });
  if (refusal) showProblem(control, refusal);
  return refusal;
}

function forgetRefusalsNear(control) {
  const problem = problemNear(control);
  if (!problem || control.dataset.clipped) return;
  problem.hidden = true;
  for (const [other, typing] of unsaved) {
    if (typing.refused && problemNear(other) === problem) unsaved.delete(other);
  }
}

function changeOf(control) {
  const type = control.dataset.change;
  if ("duration" in control.dataset) {
    const [minutes, seconds] = [...control.querySelectorAll("input")].map((input) => Number(input.value));
    return { type, name: "duration", value: minutes * 60 + seconds };
  }
  const { name, value } = control;
  if (control.type === "checkbox") return { type, name, value: control.checked };
  // The id is made here, so that a request which is sent again cannot add a second slot.
  if (type === "add") return { type, slot: newSlotId() };
  // An emptied field is not 0: it is sent as it is, and refused.
  const isNumber = ["number", "range"].includes(control.type) || name === "duration";
  return { type, name, value: isNumber && value !== "" ? Number(value) : value };
}

const newSlotId = () => [...crypto.getRandomValues(new Uint8Array(6))].map((byte) => byte.toString(16).padStart(2, "0")).join("");

async function commit(control) {
  const typing = unsaved.get(control);
  if (!typing || typing.sent) return;
  clearTimeout(typing.timer);
  typing.sent = true;
  typing.refused = Boolean(await sendFrom(control, changeOf(control)));
  if (!typing.refused && unsaved.get(control) === typing) unsaved.delete(control);
}

// `maxlength` counts code units, and would cut an emoji in half. Like it, this drops what was just typed.
function clip(input) {
  const characters = (text) => (Intl.Segmenter ? [...new Intl.Segmenter().segment(text)].map((part) => part.segment) : []);
  const excess = characters(input.value.trim()).length - Number(input.dataset.most);
  input.dataset.clipped = excess > 0 ? "yes" : "";
  if (excess <= 0) return;
  const kept = characters(input.value.slice(0, input.selectionEnd).trimEnd()).slice(0, -excess).join("");
  input.setRangeText(kept, 0, input.selectionEnd, "end");
  showProblem(input, input.dataset.tooLong);
}

function noteTyping({ target, isComposing, inputType, type }) {
  const control = controlOf(target);
  if (!control || !isTyped(target)) return;
  if (target.dataset.most && !isComposing) clip(target);
  if (target.type === "range") target.nextElementSibling.value = target.value;
  clearTimeout(unsaved.get(control)?.timer);
  const pause = target.type === "number" ? NUMBER_PAUSE_MS : TYPING_PAUSE_MS;
  const byArrows = target.type === "number" && type === "input" && !inputType;
  const timer = waitsForEnter(control) && !byArrows ? null : setTimeout(commit, pause, control);
  unsaved.set(control, { timer });
  beingTyped = control;
  editor.dispatchEvent(new CustomEvent("editor:sending"));
}

editor.addEventListener("input", noteTyping);
editor.addEventListener("compositionend", noteTyping);

editor.addEventListener("change", ({ target }) => {
  const control = controlOf(target);
  if (!control || editor.redrawing) return;
  if (!isTyped(target)) sendFrom(control, changeOf(control));
  else if (!waitsForEnter(control)) commit(control);
});

editor.addEventListener("keydown", ({ target, key, isComposing }) => key === "Enter" && !isComposing && commit(controlOf(target)));

// Neither going from minutes to seconds nor switching to another window is leaving the field.
editor.addEventListener("focusout", ({ target, relatedTarget }) => {
  const control = controlOf(target);
  if (!control || control !== beingTyped || editor.redrawing || control.contains(relatedTarget) || !document.hasFocus()) return;
  beingTyped = null;
  commit(control);
  redraw();
});

editor.addEventListener("click", ({ target }) => {
  const button = target.closest("button[data-change]");
  if (button) sendFrom(button, changeOf(button));
});
