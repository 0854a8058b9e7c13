// What a view gives the shell. This file holds only types, so browsers never load it.

/** @import { Field } from "./core/fields.js" */
/** @import { State } from "./core/state.js" */
/** @import { Panel } from "./ui/panel.js" */

/** @typedef {number[][]} Matrix */
/** @typedef {Record<string, string | number>} Facts Numbers and words that fill the gaps in a text. */

/**
 * A view is one or more scenes, by name. The first opens by default.
 * @typedef {Record<string, Scene<any, any>>} View
 */

/**
 * @template {Record<string, Field<any>>} F
 * @typedef {State & { [K in keyof F]: F[K]["initial"] }} With The state, with a scene's own link keys.
 */

/**
 * @template S, T
 * @typedef {object} Scene
 * @property {Record<string, Field<any>>} fields Its own link keys. Scenes that share a field share its value.
 * @property {boolean} [example] It has numbers of its own, and does not show the user's picture.
 * @property {(state: S) => unknown[]} needs The trace is loaded again when one of these changes.
 * @property {(state: S, signal: AbortSignal) => Promise<T>} load Asks the server for every step.
 * @property {(state: S, trace: T) => Timeline} timeline
 * @property {(shell: Shell) => Mounted<S, T>} mount Builds its elements, once for each language.
 */

/**
 * @typedef {object} Shell
 * @property {(values: Partial<State>) => void} open Goes to another view, so that Back returns.
 */

/**
 * @typedef {object} Timeline
 * @property {number} count
 * @property {string} unit The catalogue key that names a step.
 * @property {number} [start] Where a new scene opens.
 * @property {number} [phases] Presses to a step in slow motion.
 * @property {number} [pace] Steps a second at normal speed.
 * @property {(step: number) => boolean} [blank] Steps that Play may skip.
 */

/**
 * @template S, T
 * @typedef {object} Mounted
 * @property {HTMLElement} board The pictures. They are zoomed to fill their space.
 * @property {string[]} [layouts] Values of the board's `data-layout` to try. The roomiest wins.
 * @property {Node[]} controls For the toolbar.
 * @property {() => Node[] | Promise<Node[]>} more For the More menu.
 * @property {(state: S, trace: T, at: Moment) => Frame} draw Updates the board in place.
 */

/**
 * @typedef {object} Moment
 * @property {number} index The step, from 0.
 * @property {number} phase From 0. Outside slow motion it is always the last.
 */

/**
 * @typedef {object} Frame What the shell shows round the board.
 * @property {string} caption
 * @property {Sheet} [sheet]
 * @property {Code} [code]
 * @property {(motion: typeof import("./ui/motion.js"), panel: Panel) => void} [animate] Runs after a single step forward.
 * @property {Facts} facts For lessons to quote.
 * @property {number} [answer] What a question hides. Without one, there is nothing to ask.
 * @property {string} [question] The catalogue key of the question, if not "What is the next cell?".
 * @property {() => Layer} [layer] What a script or a worksheet is made from.
 */

/** @typedef {{ route: string, request: object }} Layer */

/**
 * @typedef {object} Code
 * @property {Source} source
 * @property {string[]} lit The tags of the lines now running.
 * @property {() => Record<string, string>} [values] What to print beside a line, by tag.
 * @property {string[]} [phases] The tags that are phases of slow motion, in order.
 */

/** @typedef {{ name: string, file: string, lines: { code: string, tag: string }[] }} Source */
/** @typedef {{ name: string, u: number[], y: number[] }} Curve */
/** @typedef {{ cells: Matrix, totals: Matrix }} Tally After step n, `cells[n]` hold `totals[n]`. */

/**
 * @typedef {object} Layout Term k of window n is cell `corners[n] + offsets[k]` of the padded picture.
 * @property {number[]} padded
 * @property {number[]} before
 * @property {number[]} after
 * @property {number[]} output
 * @property {number[]} corners
 * @property {number[]} offsets
 * @property {Matrix} cover
 */

/**
 * @typedef {object} Sheet The side panel's contents.
 * @property {string} key The panel is fitted again when this changes.
 * @property {{ title: string, look: import("./ui/grid.js").Look }} [strip] A row of cells at the top.
 * @property {string} title
 * @property {string} [note]
 * @property {number} [columns] How many optional columns it would like.
 * @property {number} [length] How many lines of terms it would like.
 * @property {(room: { columns: number, length: number }) => Line[]} lines
 * @property {{ curve: Curve, u: number, y: number, veiled: boolean }} [activation]
 */

/** @typedef {{ kind?: string, cells: Cell[] }} Line */

/**
 * @typedef {object} Cell
 * @property {string} text
 * @property {string} [kind] Its classes. Words, as opposed to operands, are "word".
 * @property {number} [span]
 * @property {number} [room] Characters to keep free, so that columns stay still from step to step.
 * @property {string} [veil] Shown in place of the text until its time comes.
 * @property {boolean} [result]
 * @property {() => void} [press]
 * @property {import("./core/state.js").Target} [target] What pointing at it previews.
 */

export {};
