import { stage } from "../../stage.js";
import { layers } from "../layers.js";
import { passingLayer } from "../passing.js";

const announce = (thank) => stage.dispatchEvent(new CustomEvent("thanked", { detail: { isGrand: thank.matches(".grand") } }));
layers.set("thanks", passingLayer(announce));
