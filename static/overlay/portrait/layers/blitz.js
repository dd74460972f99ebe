// Perang Kilat: hands each moment of the siege to the parts that draw it.
import { stage } from "../../stage.js";
import { announce, showFeats } from "../blitz/announcements.js";
import { showHonours, showScores } from "../blitz/scoreboard.js";
import { showSoldiers } from "../blitz/soldiers.js";
import { layers } from "../layers.js";

let last = null;

layers.set("blitz", {
  receive(box, data, { isFirst }) {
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
    // What happened before this page opened, or in another siege, is no news.
    const before = !isFirst && last?.id === root.id ? last : null;
    showSoldiers(moment, before);
    showScores(moment);
    showHonours(moment);
    showFeats(moment, before);
    announce(moment, before);
    last = { ...moment, id: root.id };
  },
});
