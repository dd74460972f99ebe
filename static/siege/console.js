// The command line: its history and its suggestions.
import { openTab } from "./drawer.js";

const HISTORY_KEPT = 50;
const CHAT = /^(?!\/)|^\/(g|l|msg|tc|nc|ac)\s/i;
const form = document.getElementById("console");
const line = document.getElementById("line");
const list = document.getElementById("suggestions");

const historyKey = `siege-history:${document.getElementById("game").dataset.me}`;
const history = JSON.parse(sessionStorage.getItem(historyKey) ?? "[]");
let recalled = history.length;
let chosen = -1;

function showSuggestions(shown) {
  list.hidden = !shown;
  line.setAttribute("aria-expanded", shown);
  choose(-1);
}

function choose(index) {
  chosen = index;
  [...list.children].forEach((option, place) => option.setAttribute("aria-selected", place === index));
  line.setAttribute("aria-activedescendant", list.children[index]?.id ?? "");
  list.children[index]?.scrollIntoView({ block: "nearest" });
}

function accept(option) {
  line.value = option.dataset.text;
  showSuggestions(false);
  line.dispatchEvent(new Event("input"));
}

function recall(step) {
  recalled = Math.min(history.length, Math.max(0, recalled + step));
  line.value = history[recalled] ?? "";
}

line.addEventListener("keydown", (event) => {
  const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
  const options = list.hidden ? [] : list.children;
  const completes = options.length && options[Math.max(0, chosen)].dataset.text !== line.value;
  if (step && options.length) choose((Math.max(chosen, step < 0 ? 0 : -1) + step + options.length) % options.length);
  else if (step) recall(step);
  else if (event.key === "Tab" && !event.shiftKey && completes) accept(options[Math.max(0, chosen)]);
  else if (event.key === "Enter" && chosen >= 0 && completes) accept(options[chosen]);
  else if (event.key === "Escape") showSuggestions(false);
  else return;
  event.preventDefault();
});
line.addEventListener("blur", () => showSuggestions(false));

// On pointerdown, so that the line keeps its focus and a phone its keyboard.
list.addEventListener("pointerdown", (event) => event.preventDefault());
list.addEventListener("click", ({ target }) => target.closest("li") && accept(target.closest("li")));
// An answer can arrive after its line has been sent, or typed further.
list.addEventListener("htmx:afterSwap", ({ detail }) => {
  const current = detail.requestConfig.parameters.word === line.value;
  showSuggestions(current && list.children.length > 0 && document.activeElement === line);
});

// The line empties at once, so that the next can be typed, and a refused one comes back.
form.addEventListener("pressed", () => {
  const sent = line.value;
  line.value = "";
  if (history.at(-1) !== sent) history.push(sent);
  history.splice(0, history.length - HISTORY_KEPT);
  sessionStorage.setItem(historyKey, JSON.stringify(history));
  recalled = history.length;
  showSuggestions(false);
});
form.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (detail.elt !== form) return;
  const sent = detail.requestConfig.parameters.word;
  if (!detail.successful) line.value ||= sent;
  else if (CHAT.test(sent)) openTab("tab-chat");
});
