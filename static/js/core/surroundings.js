// Where the page is running: on its server, in another site's frame, or as a saved file.

/** A saved file has only the replies that were recorded in it. */
export const IS_SAVED = document.documentElement?.dataset.saved !== undefined;
