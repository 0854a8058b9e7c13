// Two small views, for testing the model apart from any real scene.

import { ofInput, optional, whole } from "../../static/js/core/fields.js";
import { views } from "../../static/js/core/scenes.js";
import { INITIAL } from "../../static/js/core/state.js";

const shared = whole(3, 0, 9);

views.set("conv", { sweep: { fields: {} }, other: { fields: { shared } } });
views.set("affine", {
  example: { fields: { shared }, example: true },
  mine: { fields: { target: ofInput(optional(whole(0, 0, 9))) } },
});

export const START = { ...INITIAL, scene: "sweep" };
