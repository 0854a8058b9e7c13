// The Pooling view: forward and backward, on a small example or on the user's own input.

import { backward } from "./backward.js";
import { forward } from "./forward.js";
import { PICTURE, SMALL_EXAMPLE } from "./settings.js";

export default {
  example: forward(SMALL_EXAMPLE),
  backward: backward(SMALL_EXAMPLE),
  picture: forward(PICTURE),
  "picture-backward": backward(PICTURE),
};
