// The soldiers. The server says once a second where each is going and whom it strikes; between, they move on the beat.
import { onBeat } from "../../beat.js";
import { setText } from "../../text.js";
import { hashOf, showMug } from "./mug.js";

const FULL_HEALTH = 20;
const [WALK_MS, LEAP_MS, SWING_MS, FALL_MS, FLOATER_MS, SPOTLIGHT_MS] = [940, 330, 270, 400, 800, 2000];
const MOST_FLOATERS = 10;
const MOST_LIT = 3; // More would hide the others' names.
const PARTS = `<i class="glow"></i><i class="weapon"></i><span class="mug"><span></span></span><i class="helmet"></i>
  <i class="buckler"></i><span class="nameplate"><i></i><b dir="auto"></b></span><i class="bubble"></i><i class="blow"></i>`;

const soldiers = new Map();
const floaters = new Set();
let cellSize = [0, 0];
let lastLit = [];

export function showSoldiers(moment, before) {
  const troops = moment.root.querySelector(".troops");
  if (!troops.firstChild) begin(moment.root);
  const listed = new Set(moment.soldiers.map((told) => told.key));
  for (const [key, { element }] of soldiers) {
    if (listed.has(key)) continue;
    element.remove();
    soldiers.delete(key);
  }
  const now = performance.now();
  for (const told of moment.soldiers) {
    const soldier = soldiers.get(told.key) ?? enter(troops, told, moment.faces.has(told.key));
    if (before) react(soldier, told, moment, now);
    if (before?.now !== moment.now) soldier.swingsAt = told.strikes ? now + (soldier.hash % 7) * 100 : -Infinity;
    soldier.told = told;
    dress(soldier, moment);
    if (!before) soldier.from = told.cell;
  }
  if (before?.holder && before.holder === moment.holder && before.now !== moment.now) showBannerPoints(moment, before);
  move();
}

export function spotlight(key) {
  const soldier = soldiers.get(key);
  if (!soldier) return;
  soldier.litUntil = performance.now() + SPOTLIGHT_MS;
  lastLit = [soldier, ...lastLit.filter((other) => other !== soldier)];
  for (const older of lastLit.splice(MOST_LIT)) older.litUntil = -Infinity;
}

function begin(root) {
  const style = getComputedStyle(root);
  cellSize = ["--column", "--row"].map((name) => parseFloat(style.getPropertyValue(name)));
  soldiers.clear();
  floaters.clear();
}

function enter(troops, told, isViewer) {
  const element = troops.appendChild(document.createElement("div"));
  element.className = `soldier ${told.side}${isViewer ? "" : " bot"}`;
  element.innerHTML = PARTS;
  if (isViewer) Object.assign(element.dataset, { viewer: told.key, side: told.side });
  const [mug, health, name] = [".mug", ".nameplate i", ".nameplate b"].map((part) => element.querySelector(part));
  const never = -Infinity;
  const soldier = { element, mug, health, name, hash: hashOf(told.key), told: null, from: told.cell, drawn: {} };
  soldiers.set(told.key, Object.assign(soldier, { leftAt: never, fellAt: never, swingsAt: never, litUntil: never }));
  return soldier;
}

function react(soldier, told, moment, now) {
  const was = soldier.told;
  if (!was || (!was.health && told.health)) {
    Object.assign(soldier, { from: [told.side === "attack" ? -5 : 5, told.cell[1]], leftAt: now, takes: LEAP_MS });
  } else if (String(was.cell) !== String(told.cell)) {
    Object.assign(soldier, { from: placeOf(soldier, now), leftAt: now, takes: WALK_MS });
  }
  if (was?.health && !told.health) {
    soldier.fellAt = now;
    addFloater(moment.root, told.cell, `score ${told.side === "attack" ? "defence" : "attack"}`, `+${moment.kill_points}`);
  } else if (was?.health && told.health > was.health && moment.phase === "session") {
    addFloater(moment.root, told.cell, "heart", "");
  }
}

function showBannerPoints(moment, before) {
  const [army, earlier] = [moment[moment.holder], before[moment.holder]];
  const gain = army.points - earlier.points - (army.kills - earlier.kills) * moment.kill_points;
  if (gain > 0) addFloater(moment.root, [0, -0.6], `score big ${moment.holder}`, `+${gain}`);
}

function dress(soldier, moment) {
  const { element, told } = soldier;
  const face = moment.faces.get(told.key);
  if (face) showMug(soldier.mug, told.key, face);
  setText(soldier.name, moment.nameOf(told.key));
  write(soldier, "health", told.health, () => (soldier.health.style.width = `${(100 * told.health) / FULL_HEALTH}%`));
  mark(soldier, "guard", told.guards);
  mark(soldier, "shielded", told.shield > 0);
  mark(soldier, "capturing", told.is_capturing);
  const facing = told.strikes && told.strikes[0] - told.cell[0];
  mark(soldier, "faces-left", facing ? facing < 0 : told.side === "defence");
  element.classList.toggle("beaten", moment.winner !== null && moment.winner !== told.side);
}

function placeOf({ from, told, leftAt, takes }, now) {
  const part = takes ? Math.min(1, (now - leftAt) / takes) : 1;
  return from.map((start, axis) => start + (told.cell[axis] - start) * part);
}

// Returns whether it has more moving to do.
function pose(soldier, now) {
  const { element, told } = soldier;
  const [column, row] = placeOf(soldier, now);
  const [walked, swung, fallen] = [(now - soldier.leftAt) / soldier.takes, (now - soldier.swingsAt) / SWING_MS, (now - soldier.fellAt) / FALL_MS];
  let [x, y, turn] = [column * cellSize[0], row * cellSize[1], ""];
  if (walked < 1) y -= Math.abs(Math.sin(walked * Math.PI * (soldier.takes === LEAP_MS ? 1 : 3))) * (soldier.takes === LEAP_MS ? 40 : 9);
  const isSwinging = Boolean(told.strikes) && swung >= 0 && swung < 1;
  if (isSwinging) {
    const reach = swung < 0.5 ? 0.16 : 0.07;
    x += (told.strikes[0] - told.cell[0]) * cellSize[0] * reach;
    y += (told.strikes[1] - told.cell[1]) * cellSize[1] * reach;
  }
  const isFalling = !told.health && fallen < 1;
  if (isFalling) {
    const back = told.side === "attack" ? -1 : 1;
    [x, y, turn] = [x + back * 50 * fallen, y - 44 * Math.sin(fallen * Math.PI), ` rotate(${Math.round(back * 90 * fallen)}deg)`];
  }
  const isLit = now < soldier.litUntil && told.health > 0;
  mark(soldier, "swings", isSwinging);
  mark(soldier, "fallen", !told.health && !isFalling);
  mark(soldier, "lit", isLit);
  const transform = `translate(${Math.round(x)}px, ${Math.round(y)}px)${turn}${isLit ? " scale(1.35)" : ""}`;
  write(soldier, "transform", transform, () => (element.style.transform = transform));
  // A row lies over the one below it, so that a name hides a plume and not the other way around.
  const depth = isLit ? 30 : told.health || isFalling ? 10 - told.cell[1] : 0;
  write(soldier, "depth", depth, () => (element.style.zIndex = depth));
  return walked < 1 || swung < 1 || isFalling || isLit;
}

function mark(soldier, name, isOn) {
  write(soldier, name, isOn, () => soldier.element.classList.toggle(name, isOn));
}

function write({ drawn }, name, value, draw) {
  if (drawn[name] === value) return;
  drawn[name] = value;
  draw();
}

function addFloater(root, cell, look, text) {
  if (floaters.size >= MOST_FLOATERS && !look.includes("big")) return;
  const element = root.querySelector(".floaters").appendChild(document.createElement("b"));
  element.className = look;
  element.textContent = text;
  const floater = { element, cell, bornAt: performance.now() };
  floaters.add(floater);
  raise(floater, floater.bornAt);
}

function raise(floater, now) {
  const { element, cell, bornAt } = floater;
  const age = (now - bornAt) / FLOATER_MS;
  element.style.transform = `translate(${cell[0] * cellSize[0]}px, ${Math.round(cell[1] * cellSize[1] - 24 - 50 * Math.sqrt(age))}px)`;
  if (age < 1) return;
  element.remove();
  floaters.delete(floater);
}

function move() {
  const now = performance.now();
  for (const floater of floaters) raise(floater, now);
  const moving = [...soldiers.values()].filter((soldier) => pose(soldier, now));
  if (moving.length || floaters.size) onBeat(move);
}
