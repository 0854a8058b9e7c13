// The im2col view: every window a row, one product, and the way back.

import { build } from "./build.js";
import { col2im } from "./col2im.js";
import { product } from "./product.js";
import { race } from "./race.js";

export default { build, product, col2im, race };
