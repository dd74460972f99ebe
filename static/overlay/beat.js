// Drawing frames is most of an overlay's cost. So whatever a script moves steps on one beat, about ten a second, and a
// beat that is nearly due comes early to share the frame of an update.
const EARLIEST_MS = 60;
const LATEST_MS = 120;
let waiting = [];
let waitingSince = 0;
let timer = null;

export function onBeat(step) {
  if (waiting.push(step) > 1) return;
  waitingSince = performance.now();
  timer = setTimeout(beat, LATEST_MS);
}

export function beatIfNearlyDue() {
  if (performance.now() - waitingSince >= EARLIEST_MS) beat();
}

function beat() {
  clearTimeout(timer);
  const due = waiting;
  waiting = [];
  for (const step of due) step();
}
