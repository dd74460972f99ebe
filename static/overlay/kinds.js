// Each kind's script, loaded by its name before main.js, puts itself here:
// `showScores(show, scores)` draws what is its own, and `showPage(show, scores, page)` turns its pages.
export const kinds = new Map();
