import { layers } from "../layers.js";
import { countDown } from "../timers.js";

layers.set("nametag", { receive: (box, data, { now }) => countDown(box, now) });
