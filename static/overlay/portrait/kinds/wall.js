// The wall's pages turn as they do on the small overlay.
import { kinds } from "../../kinds.js";
import { showPage } from "../../kinds/wall.js";

kinds.set("wall", { showPage });
