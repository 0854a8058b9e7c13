// What a scene says, before it is put into a language.

/** @typedef {{ key: string, facts: Facts }} Phrase A text of the catalogues, and what fills its gaps. */
/** @typedef {string | Phrase | (string | Phrase | false | null | undefined)[]} Words A list is of sentences. */
/** @typedef {{ [name: string]: number | string | Phrase }} Facts */

/**
 * @param {string} key
 * @param {Facts} [facts]
 * @returns {Phrase}
 */
export const say = (key, facts = {}) => ({ key, facts });
