// What a view gives the shell. This file holds only types, so browsers never load it.

/** @import { Field } from "./core/fields.js" */
/** @import { State, Target } from "./core/state.js" */
/** @import { Graph, LayerRequest, Source } from "./core/wire.js" */
/** @import { Facts, Words } from "./core/words.js" */
/** @import { Group, Look } from "./model/figures.js" */
/** @import { OwnArrays } from "./model/own-arrays.js" */

/** @typedef {number[][]} Matrix */

/**
 * A view is one or more scenes, by name. The first opens by default.
 * @typedef {Record<string, Scene<any, any>>} View
 */

/**
 * The state, with a scene's own link keys.
 * @template {Record<string, Field<any>>} F
 * @typedef {State & { [K in keyof F]: F[K]["initial"] }} With
 */

/**
 * @template S Its state.
 * @template T Its trace.
 * @typedef {object} Scene
 * @property {Record<string, Field<any>>} fields Its own link keys. Scenes that share a field share its value.
 * @property {boolean} [example] It has numbers of its own, and does not show the user's input.
 * @property {(state: S) => unknown[]} needs The trace is loaded again when one of these changes.
 * @property {(state: S, signal: AbortSignal) => Promise<T>} load Asks the server for every step.
 * @property {(state: S, trace: T) => Timeline} timeline
 * @property {(state: S, trace: T, at: Moment) => Frame<S>} describe Pure: everything that one moment shows.
 * @property {OwnArrays<S>} [arrays] What the Your numbers box reads and writes.
 * @property {() => Node[]} controls For the toolbar.
 * @property {() => Node[]} [more] For the More menu.
 * @property {Record<string, import("./ui/board.js").Painter>} [painters] For figures that only this scene has.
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
 * Where the player is, and what the user is looking at.
 * @typedef {object} Moment
 * @property {number} index The step, from 0.
 * @property {number} phase From 0. Outside slow motion it is always the last.
 * @property {boolean} slow
 * @property {boolean} asking A question is open, so results are hidden.
 * @property {Target | null} pick Always a cell that the board has.
 * @property {Target | null} pointed What highlights follow: the cell under the mouse, or else the pick.
 * @property {number | null} term One that a folded sum keeps in view.
 */

/**
 * @template S
 * @typedef {object} Frame
 * @property {Group<S>} board The pictures. They are zoomed to fill their space.
 * @property {string[]} [arrangements] Values of the board's `data-arrangement` to try. The roomiest wins.
 * @property {string[]} [onPhone] The same for a phone. Each begins with "phone", and by default that is the only one.
 * @property {Words} caption
 * @property {Facts} facts For lessons to quote.
 * @property {number[]} [readings] What a network makes of each digit, if the picture has several.
 * @property {Words} [notice] Why the scene shows something other than what the user gave.
 * @property {Sheet} [sheet]
 * @property {Code} [code]
 * @property {{ ask: Words, answer: number }} [question]
 * @property {Output<S>} [output] What the user's own answer is checked against.
 * @property {() => Motion} [motion] What moves after a single step forward.
 * @property {() => LayerRequest} [layer] What a script or a worksheet is made from.
 * @property {string} [pytorch] A script that is ready as it is.
 * @property {() => BlankTable} [blanks] A worksheet that is a table.
 * @property {() => Partial<State>} [opens] The same layer, for the Convolution view.
 */

/**
 * @typedef {object} BlankTable
 * @property {Words} task
 * @property {Words[]} heads
 * @property {{ text?: Words, blanks?: number[] }[][]} rows Several blanks in a cell are the sides of a shape.
 */

/**
 * All that the frame's `layer` gives. A grid that shows one of its maps says which, as its `outputMap`.
 * @template S
 * @typedef {object} Output
 * @property {Matrix[]} maps The same way round as the board draws them.
 * @property {(map: number, cell: number) => Partial<S>} open Shows one cell's arithmetic.
 * @property {number[]} [current] The map and the cell that `question` asks for.
 * @property {boolean} [chains] The maps can be another layer's input.
 */

/**
 * A flight may also start at the panel's `result`, or end on its `strip`.
 * @typedef {object} Motion
 * @property {{ from: Target, to: Target }[]} [flights]
 * @property {"products" | "sum"} [appear]
 * @property {{ strip: string, from: string }} [turn] A grid's boxed column lies down as another grid.
 */

/**
 * @typedef {object} Code
 * @property {Source} source
 * @property {Words} [note] In place of the file's name.
 * @property {string[]} lit The tags of the lines now running.
 * @property {() => Record<string, string>} [values] What to print beside a line, by tag.
 * @property {string[]} [phases] The tags that are phases of slow motion, in order.
 */

/**
 * The side panel's contents.
 * @typedef {object} Sheet
 * @property {string} key The panel is fitted again when this changes.
 * @property {Look} [strip] A row of cells at the top.
 * @property {Words} title
 * @property {() => import("./model/sheets/brief.js").Brief} [brief] What leads up to the result, for a phone.
 * @property {Words} [note]
 * @property {number} [columns] How many optional columns it would like.
 * @property {number} [length] How many lines of terms it would like.
 * @property {(room: { columns: number, length: number }) => Line[]} lines
 * @property {{ curve: Graph, u: number, y: number, veiled: boolean }} [activation]
 */

/** @typedef {{ kind?: string, cells: Cell[] }} Line */

/**
 * @typedef {object} Cell
 * @property {Words} text
 * @property {string} [kind] Its classes. Words, as opposed to operands, are "word".
 * @property {number} [span]
 * @property {number} [room] Characters to keep free, so that columns stay still from step to step.
 * @property {string} [veil] Shown in place of the text until its time comes.
 * @property {boolean} [result]
 * @property {Partial<State>} [press]
 * @property {Target} [target] The same number on the board, which the cell previews, picks and edits.
 */

/**
 * What the player's keys move through: a scene's steps, or a lesson's stops.
 * @typedef {object} Transport
 * @property {() => unknown} next
 * @property {() => unknown} back
 * @property {(position: number) => unknown} seek
 * @property {(state: State) => { at: number, count: number, unit: string }} position
 */

export {};
