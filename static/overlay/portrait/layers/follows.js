import { layers } from "../layers.js";
import { passingLayer } from "../passing.js";

layers.set("follows", passingLayer());
