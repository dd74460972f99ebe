// Drawing frames is most of an overlay's cost. So whatever moves, here and in the CSS, steps on one shared beat.
const BEAT_MS = 1000 / 15;
let waiting = [];

export function onBeat(step) {
  if (waiting.push(step) > 1) return;
  setTimeout(() => {
    const due = waiting;
    waiting = [];
    for (const each of due) each();
  }, BEAT_MS - (performance.now() % BEAT_MS) + 1);
}
