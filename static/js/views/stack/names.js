// What the kinds of layer and the activations are called.

import { hasText, t } from "../../core/i18n.js";

/** @param {import("./kinds.js").Kind} kind */
export const kindName = (kind) => t(`stack.add.${kind}`);

/** @param {string} name */
export const curveName = (name) => (hasText(`activation.${name}`) ? t(`activation.${name}`) : name);
