// An Arena is its ladder.
import { kinds } from "../kinds.js";
import { showLadder } from "../ladder.js";

const showScores = (show, scores) => showLadder(show, scores.detail);
kinds.set("arena", { showScores, showPage: showScores });
