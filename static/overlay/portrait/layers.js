// Each layer's script, loaded by its name before main.js, may put itself here with `receive(box, data, moment)`.
// That is called when its data changes and after each drawing of its template. Data is null while the layer is off.
// `moment.now` is the server's time, and `moment.isFirst` is true for what a socket brings as it opens.
export const layers = new Map();

// The set-up page's sample holds still, and makes no sound.
export const isSample = "sample" in document.getElementById("stage").dataset;
