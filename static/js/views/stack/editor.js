// The box in which a layer, or the input, is edited.

import { store } from "../../core/store.js";

/** @param {number} index From 0. */
export const editLayer = (index) => store.set({ step: index + 1 });

export const editInput = () => store.set({ step: 1 });
