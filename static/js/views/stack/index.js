// The Stack view: any network's shapes, parameters and receptive fields.

import { post } from "../../core/api.js";
import { t } from "../../core/i18n.js";
import { store } from "../../core/store.js";
import { button } from "../../ui/controls/controls.js";
import { Blocks } from "./blocks.js";
import { controls, more } from "./controls.js";
import { describe } from "./describe.js";
import { fields } from "./fields.js";
import { Table } from "./table.js";
import { topic } from "./topics.js";

/** @import { Patch } from "../../core/state.js" */
/** @import { StackTable } from "../../core/wire.js" */
/** @import { Scene } from "../../types.js" */
/** @import { Painted } from "../../ui/board.js" */
/** @import { State } from "./topics.js" */

/**
 * The button at the foot of the panel.
 * @returns {Painted}
 */
function onward() {
  /** @type {Patch} */
  let patch = {};
  return {
    element: button(t("stack.small"), () => store.edit(patch), { class: "stack-onward" }),
    show(/** @type {{ patch: Patch }} */ look) {
      patch = look.patch;
    },
  };
}

/** @type {Scene<State, StackTable>} */
const layers = {
  example: true,
  fields: { ...fields, topic },
  needs: (state) => [state.input, state.layers],
  load: ({ input, layers }, signal) => post("stack", { input, layers }, signal),
  timeline: (_, { network, mismatch }) => ({
    count: Math.max(network.layers.length, 1),
    unit: "stack.unit.layer",
    start: 1 + (mismatch?.layer ?? 0),
    pace: 0.5,
  }),
  describe,
  controls,
  more,
  painters: { blocks: () => new Blocks(), table: () => new Table(), onward },
};

export default { layers };
