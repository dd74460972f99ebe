// What taps and keys on the map mean. Each ends in a command, posted as any form would post it.
import { Figures } from "./figures.js";
import { SIZE, Viewport } from "./viewport.js";

const byId = (id) => document.getElementById(id);
const [frame, card, cursor, orders] = ["map-frame", "cell-card", "cursor", "map-orders"].map(byId);
const myName = byId("game").dataset.me;
const figures = new Figures(byId("figures"), byId("figure"), myName);
const viewport = new Viewport(frame, byId("board"), { onTap: tap, onDrag: () => (following = false) });

const parseCell = (text) => (text ? text.split(",").map(Number) : null);
const same = (one, other) => String(one) === String(other);
const apart = (one, other) => Math.max(Math.abs(one[0] - other[0]), Math.abs(one[1] - other[1]));
const send = (verb) => htmx.ajax("POST", "command", { source: orders, target: "#answer", values: { verb } });

let me = {};
let selected = null;
let following = true;
let chase = null; // { name, sent }: an attack order does not walk, so a tapped enemy is walked to first

function tap(cell, element) {
  const figure = figures.get(element.closest("[data-name]")?.dataset.name);
  if (figure && inBattleWith(figure)) {
    chase = { name: figure.name };
    select(null);
    return keepChasing();
  }
  choose(figure?.cell ?? parseCell(element.closest(".standard")?.dataset.cell) ?? cell);
}

function inBattleWith(figure) {
  return figure.feuds.some((siege) => document.querySelector(`#scores .is-live[data-siege="${siege}"]`));
}

function choose(cell) {
  if (!same(cell, selected) || same(cell, me.cell)) return select(cell);
  [chase, following] = [null, true];
  send(`/go ${cell.join(" ")}`);
}

function keepChasing() {
  const enemy = chase && figures.get(chase.name);
  if (!enemy || !inBattleWith(enemy) || !me.health) return (chase = null);
  const order = apart(me.cell, enemy.cell) <= 1 ? `/attack ${enemy.name}` : `/go ${enemy.cell.join(" ")}`;
  if (order !== chase.sent) send((chase.sent = order));
}

function select(cell) {
  selected = cell;
  cursor.hidden = !cell;
  if (!cell) return (card.hidden = true);
  cursor.style.setProperty("--x", cell[0]);
  cursor.style.setProperty("--y", cell[1]);
  refreshCard();
}

async function refreshCard() {
  if (!selected) return;
  await htmx.ajax("GET", `cell?x=${selected[0]}&y=${selected[1]}`, { source: cursor, target: card, swap: "morph:innerHTML" });
  card.hidden = !selected;
  // It floats over the map on a wide screen, on the side away from the chosen cell.
  card.classList.toggle("is-right", cursor.getBoundingClientRect().x < frame.getBoundingClientRect().x + 400);
}

function showMe() {
  const before = me.cell;
  me = figures.get(myName) ?? me;
  if (!me.cell) return;
  const { walking, attacking } = byId("doing").dataset;
  byId("my-cell").textContent = me.cell.join(", ");
  byId("my-health").textContent = byId("my-meter").value = me.health;
  byId("route").setAttribute("points", walking ? route(me.cell, parseCell(walking)) : "");
  figures.markTarget(attacking);
  if (same(before, me.cell)) return;
  if (!before || apart(before, me.cell) > 4) viewport.centreOn(me.cell, Boolean(before));
  else if (following) viewport.keepInView(me.cell);
  if (selected && (apart(selected, me.cell) <= 2 || apart(selected, before ?? me.cell) <= 1)) refreshCard();
}

// Diagonally, then straight, as the rules walk.
function route([x, y], [toX, toY]) {
  const diagonal = Math.min(Math.abs(toX - x), Math.abs(toY - y));
  const bend = [x + Math.sign(toX - x) * diagonal, y + Math.sign(toY - y) * diagonal];
  return [[x, y], bend, [toX, toY]].map(([across, down]) => `${across + 0.5},${down + 0.5}`).join(" ");
}

document.addEventListener("siege:data", ({ detail }) => {
  if (!detail.figures) return;
  figures.update(detail.figures, detail.gone);
  const names = byId("player-names");
  if (names.children.length !== figures.names().length || detail.gone?.length) {
    names.replaceChildren(...figures.names().map((name) => new Option(name, name)));
  }
  showMe();
  keepChasing();
});
document.addEventListener("htmx:wsAfterMessage", ({ detail }) => {
  if (detail.message.includes('id="doing"')) showMe();
  if (/id="(territories|fronts|blocks-\d)"/.test(detail.message)) refreshCard();
});
document.addEventListener("htmx:beforeRequest", ({ detail: { elt, requestConfig } }) => {
  if (requestConfig.path === "command" && elt !== orders && elt.id !== "chat-form") [chase, following] = [null, true];
});
document.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (detail.requestConfig.path !== "command") return;
  if (detail.successful) refreshCard();
  else if (detail.elt === orders) chase = null;
});

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
frame.addEventListener("keydown", (event) => {
  if (!me.cell || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key in ARROWS) {
    select((selected ?? me.cell).map((axis, i) => Math.min(SIZE - 1, Math.max(0, axis + ARROWS[event.key][i]))));
    viewport.keepInView(selected);
  } else if (event.key === "Enter") choose(selected ?? me.cell);
  else if (event.key === "Escape") select(null);
  else if (event.key === "/") return byId("line").focus();
  else return;
  event.preventDefault();
});

card.addEventListener("click", ({ target }) => target.closest('[data-closes="cell-card"]') && select(null));
card.addEventListener("htmx:afterRequest", ({ detail }) => {
  const name = detail.successful && detail.elt.closest("[data-occupant]")?.dataset.occupant;
  if (!name) return;
  chase = { name, sent: `/attack ${name}` };
  keepChasing();
});
byId("zoom-in").addEventListener("click", () => viewport.zoom(1.4));
byId("zoom-out").addEventListener("click", () => viewport.zoom(1 / 1.4));
byId("zoom-all").addEventListener("click", () => viewport.zoom(0.01));
byId("find-me").addEventListener("click", () => {
  following = true;
  viewport.zoomIn();
  if (me.cell) viewport.centreOn(me.cell, false);
});
