// Styles that no longer depend on the size of the screen. Firefox lays a picture of a page out at the size it is drawn.

const QUERY = /@media ([^{]+)\{/g;
const SCREEN_LENGTH = /(?<![\w.])(\d*\.?\d+)[dls]?v([wh])\b/g;

/**
 * @param {string} css
 * @param {Pick<Window, "innerWidth" | "innerHeight" | "matchMedia">} screen
 */
export const pinnedTo = (css, screen) =>
  css
    .replace(QUERY, (_, query) => `@media ${screen.matchMedia(query).matches ? "all" : "not all"} {`)
    .replace(
      SCREEN_LENGTH,
      (_, share, axis) => `${(share * (axis === "w" ? screen.innerWidth : screen.innerHeight)) / 100}px`,
    );
