// A slot's host field. Typing only searches Daftar Host: nothing changes until one of the offers is chosen.
import { sendFrom, showProblem } from "./fields.js";
import { redraw } from "./outbox.js";

const MOST_OFFERED = 50;
const editor = document.getElementById("editor");
const list = document.getElementById("host-offers");
const words = list.dataset;
const refused = new WeakSet(); // Fields whose text stays beside its refusal.
let field = null; // The one that the list is open for.
let typed = false;
let offers = [];
let active = -1;

const isHostField = (element) => element.matches?.(".host input");
const roster = () => JSON.parse(document.getElementById("slot-rows").dataset.hosts);
const key = (name) => name.normalize("NFKC").toLowerCase().replace(/\s+/g, " ").trim();
const chooses = (host) => ({ label: host.name, note: host.note, name: host.name, change: { type: "host", value: host.id } });

export const isTypingHost = (element) => (element === field && typed) || refused.has(element);

function offersFor(text) {
  const [hosts, wanted, current] = [roster(), key(text), field.dataset.name];
  const rank = ({ name }) => (key(name) === wanted ? 0 : key(name).startsWith(wanted) ? 1 : 2);
  const found = hosts.filter((host) => key(host.name).includes(wanted)).sort((a, b) => rank(a) - rank(b));
  const known = found.slice(0, MOST_OFFERED).map(chooses);
  if (!wanted) return [...(current ? [{ label: words.none, name: "", change: { type: "host", value: "" } }] : []), ...known];
  if (found.length && rank(found[0]) === 0) return known;
  const own = (template, type) => ({
    label: template.replace(/{name}|{current}/g, (place) => (place === "{name}" ? text : current)),
    name: text,
    change: { type, value: text },
    deliberate: hosts.length > 0,
  });
  // Only for a longer or shorter form of the name: renaming one person into another would merge their pay.
  const isRespelling = current && (wanted.includes(key(current)) || key(current).includes(wanted));
  return [...known, own(words.add, "new_host"), ...(isRespelling ? [own(words.rename, "rename_host")] : [])];
}

function open(input, byTyping) {
  [field, typed] = [input, byTyping];
  offers = offersFor(typed ? field.value.trim() : "");
  list.replaceChildren(...offers.map(optionFor));
  list.hidden = !offers.length;
  field.setAttribute("aria-expanded", !list.hidden);
  place();
  highlight(typed && offers.length && !offers[0].deliberate ? 0 : -1);
}

function optionFor(offer, index) {
  const option = Object.assign(document.createElement("li"), { id: `offer-${index}`, textContent: offer.label });
  option.setAttribute("role", "option");
  option.classList.toggle("other", !offer.change.value || offer.change.type !== "host");
  if (offer.note) option.append(Object.assign(document.createElement("small"), { textContent: offer.note }));
  option.addEventListener("click", () => choose(offer));
  return option;
}

function place() {
  if (!field) return;
  const box = field.getBoundingClientRect();
  const [above, below] = [box.top - 8, innerHeight - box.bottom - 8];
  const upwards = below < 220 && above > below;
  Object.assign(list.style, {
    left: `${box.left}px`,
    minWidth: `${box.width}px`,
    maxWidth: `${innerWidth - box.left - 8}px`,
    maxHeight: `${Math.min(320, upwards ? above : below)}px`,
    top: upwards ? "auto" : `${box.bottom + 4}px`,
    bottom: upwards ? `${innerHeight - box.top + 4}px` : "auto",
  });
}

function highlight(index) {
  active = index;
  [...list.children].forEach((option, n) => option.setAttribute("aria-selected", n === index));
  list.children[index]?.scrollIntoView({ block: "nearest" });
  field.setAttribute("aria-activedescendant", list.children[index]?.id ?? "");
}

function close(text) {
  field.value = text;
  field.setAttribute("aria-expanded", false);
  [field, typed, list.hidden] = [null, false, true];
}

async function choose(offer) {
  const input = field;
  close(offer.name);
  refused.delete(input);
  if (await sendFrom(input, offer.change)) refused.add(input);
}

// Leaving the field takes only what cannot be half typed: a host's whole name, or the first name of an empty roster.
function leave() {
  const [input, text, first] = [field, typed ? field.value.trim() : "", offers[0]];
  if (text && first && !first.deliberate && key(first.name) === key(text)) return choose(first);
  close(input.dataset.name);
  if (text) showProblem(input, words.unchanged.replace("{name}", () => text));
  redraw();
}

editor.addEventListener("input", ({ target }) => {
  refused.delete(target);
  if (isHostField(target)) open(target, true);
});

editor.addEventListener("click", ({ target }) => {
  const input = target.closest(".host")?.querySelector("input");
  if (!input || (input === field && target === input)) return;
  if (target === input) input.select();
  input.focus();
  open(input, input === field && typed);
});

editor.addEventListener("keydown", (event) => {
  if (!isHostField(event.target) || event.isComposing) return;
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (step && !field) open(event.target, false);
  else if (step && offers.length) highlight(((active < 0 && step < 0 ? 0 : active) + step + offers.length) % offers.length);
  else if (event.key === "Enter" && field && offers[active]) choose(offers[active]);
  else if (event.key === "Escape" && field) close(field.dataset.name);
  else return;
  event.preventDefault();
});

// Switching to another window is not leaving the field.
editor.addEventListener("focusout", ({ target }) => target === field && !editor.redrawing && document.hasFocus() && leave());
editor.addEventListener("editor:redrawn", () => (field?.isConnected === false ? close("") : place()));
// Pressing the arrow or an offer must not take the focus from the field.
document.addEventListener("mousedown", (event) => event.target.closest("#host-offers, .host button") && event.preventDefault());
for (const type of ["scroll", "resize"]) addEventListener(type, place);
