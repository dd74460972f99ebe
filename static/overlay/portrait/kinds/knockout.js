// A knockout on the rail: who is in danger, who is out, and how the round ended.
import { kinds } from "../../kinds.js";
import { slots } from "../../slots.js";
import { announce, setNeeded, showRail } from "../rail.js";

kinds.set("knockout", { showScores, showPage: showScores });

function showScores(show, { detail, state }) {
  const { rungs, out, in_danger: last, to_be_safe: needed, went_out: wentOut, tied, champion } = detail;
  // While everyone is level, nobody is behind.
  const inDanger = needed !== null && last.length + out.length < slots.size ? last : [];
  showRail(show, rungs, { pinned: wentOut ?? inDanger.at(-1), out });
  for (const [id, { element }] of slots) {
    element.classList.toggle("out", out.includes(id));
    element.classList.toggle("in-danger", inDanger.includes(id));
    if (inDanger.includes(id)) setNeeded(show, element.querySelector(".when-in-danger"), needed);
  }
  if (champion !== null) announce(show, "champion", champion);
  else if (wentOut !== null) announce(show, "out", wentOut);
  else announce(show, state === "finished" && tied ? "tied" : null);
}
