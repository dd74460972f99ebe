// Perang Kilat: hands each moment of the siege to the parts that draw it.
import { beat, countUpdate, onBeat, setCrowded } from "../../beat.js";
import { setData } from "../../marks.js";
import { stage } from "../../stage.js";
import { announce, newFeats, showFeats } from "../blitz/announcements.js";
import { showHonours, showScores } from "../blitz/scoreboard.js";
import { showSoldiers } from "../blitz/soldiers.js";
import { layers } from "../layers.js";

const CROWD = 40;
let latest = null;
let last = null;

// A moment waits for the beat, unless the field is bare or someone has just given a gift.
layers.set("blitz", {
  receive(box, data, { isFirst }) {
    if (isFirst) last = null; // What happened before this page opened is no news.
    latest = { box, data };
    onBeat(drawLatest);
    setCrowded(isCrowded(data));
    if (!data || !last || !box.querySelector(".soldier")) return beat();
    if (!newFeats(data.siege, last).some((feat) => feat.what === "shield")) return;
    countUpdate();
    beat();
  },
});

function isCrowded(data) {
  return data?.siege.soldiers.length > CROWD;
}

function drawLatest() {
  const { box, data } = latest;
  const root = data && box.querySelector(".blitz");
  if (stage.classList.contains("has-blitz") !== Boolean(root)) stage.classList.toggle("has-blitz");
  if (!root) return void (last = null);
  const words = JSON.parse(root.dataset.words);
  const faces = new Map(data.faces);
  const moment = {
    ...data.siege,
    root,
    isPaused: data.is_paused,
    faces,
    nameOf: (key) => faces.get(key)?.name ?? words.bot,
    say: (word, given = {}) => words[word].replace(/\{(\w+)\}/g, (_, name) => given[name]),
  };
  const before = last?.id === root.id ? last : null;
  setData(root, "crowded", isCrowded(data) ? "" : null);
  showSoldiers(moment, before);
  showScores(moment);
  showHonours(moment);
  showFeats(moment, before);
  announce(moment, before);
  last = { ...moment, id: root.id };
}
