// The toolbar, and this view's part of the More menu.

/** @returns {Node[]} */
export const controls = () => [];

/** @returns {Node[]} */
export const more = () => [];
