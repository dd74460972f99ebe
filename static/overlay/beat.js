// Drawing frames is most of an overlay's cost. So whatever a script moves steps on one beat, about ten a second, and a
// beat that is nearly due comes early to share the frame of an update.
// In a rush of gifts the beat slows, and updates and the style sheets' endless animations join it.
const EARLIEST_MS = 60;
const BEAT_MS = { usual: 120, crowded: 160 };
const RUSH = { updates: 4, withinMs: 1000, beatMs: 250 };
let waiting = new Set();
let waitingSince = 0;
let timer = null;
let updatedAt = [];
let isInRush = false;
let usualMs = BEAT_MS.usual;

export function onBeat(step) {
  if (!waiting.size) {
    waitingSince = performance.now();
    timer = setTimeout(beat, isInRush ? RUSH.beatMs : usualMs);
  }
  waiting.add(step);
}

export function beatIfNearlyDue() {
  if (!isInRush && performance.now() - waitingSince >= EARLIEST_MS) beat();
}

// For a picture so full that every frame is dear.
export function setCrowded(isCrowded) {
  usualMs = isCrowded ? BEAT_MS.crowded : BEAT_MS.usual;
}

export function countUpdate() {
  updatedAt = [...updatedAt.slice(1 - RUSH.updates), performance.now()];
  if (isInRush || !areUpdatesRushing()) return;
  isInRush = true;
  onBeat(stepLoops);
}

// At once, or in a rush with the next beat.
export function drawSoon(draw) {
  if (isInRush) onBeat(draw);
  else draw();
}

function areUpdatesRushing() {
  return updatedAt.length === RUSH.updates && performance.now() - updatedAt[0] < RUSH.withinMs;
}

export function beat() {
  clearTimeout(timer);
  const due = waiting;
  waiting = new Set();
  for (const step of due) step();
}

// An animation left to itself wakes the browser 60 times a second, however few its steps.
function stepLoops() {
  isInRush = areUpdatesRushing();
  for (const loop of document.getAnimations()) {
    if (loop.effect.getTiming().iterations !== Infinity) continue;
    if (isInRush) {
      loop.pause();
      loop.currentTime = document.timeline.currentTime;
    } else {
      loop.startTime = 0;
    }
  }
  if (isInRush) onBeat(stepLoops);
}
