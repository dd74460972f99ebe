// An Arena on the rail, and its winner.
import { kinds } from "../../kinds.js";
import { announce, showRail } from "../rail.js";

kinds.set("arena", { showScores, showPage: showScores });

function showScores(show, { detail: rungs, state, leader }) {
  showRail(show, rungs);
  announce(show, state !== "finished" ? null : leader === null ? "over" : "winner", leader);
}
