// The callout across the field, and each side's line of feats under it.
import { setText } from "../../text.js";
import { setData } from "../../marks.js";
import { spotlight } from "./soldiers.js";

const CALLOUT_MS = 2400;
const LEAD_TOLD_EVERY = 25000;
const CLEAR_LEAD = 200;
const LAST_SECONDS = 30000;
// How long each holds its line against one that matters no more.
const HOLDS = { kill: 1200, queued: 1300, joined: 1500, streak: 2500, shield: 2600 };

let lines = {};
let calledUntil = 0;
let leader = null;
let leadToldAt = -Infinity;

export function showFeats(moment, before) {
  const { root, say, nameOf } = moment;
  const now = performance.now();
  if (!before) lines = {};
  for (const feat of newFeats(moment, before)) {
    if (["joined", "shield", "streak", "banner"].includes(feat.what)) spotlight(feat.who);
    const line = lines[feat.side];
    if (feat.what in HOLDS && (!line || now >= line.until || HOLDS[feat.what] > HOLDS[line.feat.what])) {
      lines[feat.side] = { feat, until: now + HOLDS[feat.what] };
    }
  }
  for (const side of ["attack", "defence"]) {
    const element = root.querySelector(`.feats .${side}`);
    let line = lines[side];
    if (line && now > line.until + 3000) line = lines[side] = null;
    if (line) {
      // Names are looked up again for as long as they are sent, since the owner may ban one meanwhile.
      const { what, who, whom, figure, serial } = line.feat;
      if (moment.feats.some((feat) => feat.serial === serial)) line.text = say(what, { who: nameOf(who), whom: nameOf(whom), n: figure });
      else if (now >= line.until) line.text = "";
    }
    setData(element, "what", line?.feat.what ?? null);
    setText(element, line?.text ?? "");
  }
}

export function announce(moment, before) {
  const { root, say, phase } = moment;
  const callout = root.querySelector(".callout");
  const show = (look, headline = "", detail = "") => {
    setData(callout, "look", look);
    setText(callout.firstElementChild, headline);
    setText(callout.lastElementChild, detail);
  };
  const news = newsOf(moment, before);
  if (moment.isPaused) show("standing", say("paused"));
  else if (phase === "muster") show("muster", String(moment.remaining / 1000), say("choose"));
  else if (phase !== "session") show(null);
  else if (news) {
    show(...news);
    calledUntil = performance.now() + CALLOUT_MS - 500; // It goes with the first update after that.
  } else if (performance.now() >= calledUntil || before?.isPaused) show(null);
}

function newsOf(moment, before) {
  const { say, session, sessions } = moment;
  const lead = moment.attack.points - moment.defence.points;
  const formerLeader = before ? leader : null;
  leader = Math.abs(lead) >= CLEAR_LEAD ? (lead > 0 ? "attack" : "defence") : formerLeader;
  if (!before) leadToldAt = -Infinity;
  if (!before || moment.phase !== "session") return null;
  if (before.phase !== "session") return ["gold", say("fight"), say(session === sessions ? "lastSession" : "sessionBegins", { n: session })];
  const capture = newFeats(moment, before).find((feat) => feat.what === "banner");
  if (capture) return [capture.side, say("bannerTaken", { side: say(capture.side) }), say("takenBy", { who: moment.nameOf(capture.who) })];
  if (session === sessions && before.remaining > LAST_SECONDS && moment.remaining === LAST_SECONDS) return ["gold", say("lastSeconds")];
  if (!formerLeader || leader === formerLeader || moment.now < leadToldAt + LEAD_TOLD_EVERY) return null;
  leadToldAt = moment.now;
  return [leader, say("takesLead", { side: say(leader) })];
}

export function newFeats(moment, before) {
  const told = before ? before.feats.at(-1)?.serial ?? 0 : Infinity;
  return moment.feats.filter((feat) => feat.serial > told);
}
