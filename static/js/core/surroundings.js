// Where the page is running: on its server, in another site's frame, or as a saved file.

/** A saved file has only the replies that were recorded in it. */
export const IS_SAVED = document.documentElement?.dataset.saved !== undefined;

/** As in a notebook, where the browser refuses to rewrite the address. */
export const IS_SAVED_IN_FRAME = IS_SAVED && window !== parent;

/** It says where a link is shown and not what it shows, so it is no part of the state. */
export const EMBED_KEY = "embed=1";

/** @param {string} hash */
export const asksToEmbed = (hash) => hash.slice(1).split("&").includes(EMBED_KEY);

/** The page is a guest in another, whose scrolling and history it leaves alone. */
export const IS_EMBEDDED = IS_SAVED_IN_FRAME || asksToEmbed(globalThis.location?.hash ?? "");
