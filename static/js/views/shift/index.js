// The Shift view: what happens to each kind of layer when the digit moves.

import { accuracy } from "./accuracy.js";
import { move } from "./move.js";

export default { move, accuracy };
