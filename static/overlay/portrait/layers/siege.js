import { layers } from "../layers.js";
import { countDown } from "../timers.js";

layers.set("siege", { receive: (box, data, { now }) => countDown(box, now) });
