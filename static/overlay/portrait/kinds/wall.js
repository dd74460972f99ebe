// The wall's pages turn as they do on the small overlay.
import "../../kinds/wall.js";
