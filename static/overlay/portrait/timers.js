// Ticks each <time data-until> in a layer, by the server's clock.
import { asTime } from "../clock.js";
import { setText } from "../text.js";

const timers = new Map(); // By layer.

export function countDown(box, serverNow) {
  const ahead = serverNow - performance.now();
  clearTimeout(timers.get(box));

  (function tick() {
    const lefts = [...box.querySelectorAll("time[data-until]")].map((time) => {
      const left = Math.max(0, time.dataset.until - ahead - performance.now());
      setText(time, asTime(Math.ceil(left / 1000)));
      return left;
    });
    const running = lefts.find((left) => left > 0);
    if (running) timers.set(box, setTimeout(tick, (running % 1000) + 1));
  })();
}
