// The Network view: a whole trained network reads the user's digit.

import { ink } from "./ink.js";
import { layers } from "./layers.js";

export default { layers, ink };
