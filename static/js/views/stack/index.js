// The Stack view: any network's shapes, parameters and receptive fields.

import { post } from "../../core/api.js";
import { group, text } from "../../model/figures.js";
import { controls, more } from "./controls.js";
import { fields } from "./fields.js";
import { takeHome } from "./leaving.js";

export default {
  layers: {
    example: true,
    fields,
    needs: ({ input, layers }) => [input, layers],
    load: ({ input, layers }, signal) => post("stack", { input, layers }, signal),
    timeline: (_, { network }) => ({ count: Math.max(network.layers.length, 1), unit: "network.unit.layer" }),
    describe: (state, trace) => ({
      board: group("board", ...trace.layers.map(({ kind, shape }) => text(`${kind} ${shape}`))),
      caption: String(trace.parameters),
      facts: {},
      ...takeHome(state, trace),
    }),
    controls,
    more,
  },
};
