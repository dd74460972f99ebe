// Each kind's script, loaded by its name before main.js, puts itself here:
// `showScores(show, scores)` draws what is its own, and `showPage(show, scores, page)` turns its pages.
// `drawsEveryUpdate` is for one so cheap to draw that it need not wait for the beat in a rush.
export const kinds = new Map();
