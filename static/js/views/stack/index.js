// The Stack view: any network's shapes, parameters and receptive fields.

import { post } from "../../core/api.js";
import { Blocks } from "./blocks.js";
import { controls, more } from "./controls.js";
import { describe } from "./describe.js";
import { fields } from "./fields.js";
import { Table } from "./table.js";
import { topic } from "./topics.js";

/** @import { StackTable } from "../../core/wire.js" */
/** @import { Scene } from "../../types.js" */
/** @import { State } from "./topics.js" */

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
  painters: { blocks: () => new Blocks(), table: () => new Table() },
};

export default { layers };
