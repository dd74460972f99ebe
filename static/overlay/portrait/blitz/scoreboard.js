// The score, the clock, the banner, and the best soldiers.
import { grouped, setText } from "../../text.js";
import { setData } from "../../marks.js";
import { showMug } from "./mug.js";

const SIDES = ["attack", "defence"];
const FULL_LEAD = 3000; // The lead that would push the bar to its end.

export const figure = (number) => grouped(String(number), document.getElementById("look"));

export function showScores(moment) {
  const { root, say, phase } = moment;
  const write = (part, text) => setText(root.querySelector(part), text);
  setData(root, "phase", phase);
  setData(root, "holder", moment.holder);
  for (const side of SIDES) {
    for (const part of ["points", "kills", "enlisted"]) write(`.camp.${side} .${part}`, figure(moment[side][part]));
  }
  const seconds = moment.remaining / 1000;
  write(".siege-clock b", `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`);
  write(".siege-clock span", say(moment.isPaused ? "paused" : phase, { n: moment.session, all: moment.sessions }));
  setData(root, "hurry", phase === "session" && seconds <= 10 ? "" : null);
  const lead = moment.attack.points - moment.defence.points;
  setWidth(root.querySelector(".balance i"), 0.5 + (0.48 * lead) / (Math.abs(lead) + FULL_LEAD / 2));
  showBanner(moment);
}

function showBanner(moment) {
  const { root, say, holder } = moment;
  const whole = Number(root.dataset.timeToTake);
  const wait = (side) => moment[side].takes_banner_in / 1000;
  // The first seconds at the banner mean little: most are struck down in them.
  const takers = SIDES.filter((side) => moment[side].takes_banner_in !== null && wait(side) <= whole * 0.75);
  const [taker] = takers.sort((one, other) => wait(one) - wait(other));
  const state = root.querySelector(".banner-state");
  setData(state, "taker", taker ?? null);
  setWidth(state.firstElementChild, taker ? 1 - wait(taker) / whole : 0);
  const said = taker ? say("bannerTaking", { side: say(taker), n: wait(taker) })
    : holder ? say("bannerHeld", { side: say(holder) }) : say("bannerFree", { n: whole });
  setText(state.lastElementChild, said);
}

export function showHonours(moment) {
  const { root, say, winner, phase } = moment;
  const honours = root.querySelector(".honours");
  const lead = moment.attack.points - moment.defence.points;
  const leader = lead > 0 ? "attack" : "defence";
  setData(honours, "winner", winner);
  setData(honours, "count", moment.best.length);
  if (phase === "break" || phase === "result") {
    setText(honours.querySelector(".outcome > b"), winner ? say("wins", { side: say(winner) }) : say("sessionOver", { n: moment.session - 1 }));
    const margin = lead ? say("leads", { side: say(leader), n: figure(Math.abs(lead)) }) : say("level");
    setText(honours.querySelector(".margin"), winner ? `${figure(moment.attack.points)} – ${figure(moment.defence.points)}` : margin);
  }
  const victor = honours.querySelector(".victor");
  if (winner && !victor.firstChild) victor.append(root.querySelector(`.camp.${winner}`).firstElementChild.cloneNode(true));
  honours.querySelectorAll(".best").forEach((place, index) => {
    const merit = moment.best[index];
    place.hidden = !merit;
    if (!merit) return;
    setData(place, "army", merit.side);
    showMug(place.querySelector(".mug"), merit.viewer, moment.faces.get(merit.viewer));
    setText(place.querySelector("b"), moment.nameOf(merit.viewer));
    setText(place.querySelector(".kills"), figure(merit.kills));
    setText(place.querySelector(".captures"), merit.captures ? String(merit.captures) : "");
  });
}

function setWidth(bar, share) {
  const width = `${Math.round(share * 100)}%`;
  if (bar.style.width !== width) bar.style.width = width;
}
