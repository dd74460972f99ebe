// The bar, totals and supporters are set as they are on the small overlay.
import "../../kinds/pk.js";
