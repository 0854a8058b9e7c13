// Building and updating elements. Text only ever goes in as text.

import { IS_EMBEDDED } from "../core/surroundings.js";

/** @typedef {Node | string | false | null | undefined} Child */
/** @typedef {Record<string, string | number | boolean | undefined | ((event: any) => unknown)>} Attributes */

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice("on".length), value);
    else setAttribute(element, name, value);
  }
  for (const child of children) if (child) element.append(child);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes} [attributes]
 * @param {Child[]} children
 */
export const el = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);

/**
 * @template {keyof SVGElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes} [attributes]
 * @param {Child[]} children
 */
export const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/**
 * @param {string} classes
 * @param {Child[]} children
 */
export const div = (classes, ...children) => el("div", { class: classes }, ...children);

/**
 * An element of the page's template.
 * @param {string} id
 */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * `false` and `undefined` remove the attribute.
 * @param {Element} element
 * @param {string} name
 * @param {string | number | boolean | undefined} value
 */
export function setAttribute(element, name, value) {
  const text = value === true ? "" : String(value);
  if (value === false || value === undefined) element.removeAttribute(name);
  else if (element.getAttribute(name) !== text) element.setAttribute(name, text);
}

/**
 * @param {Node} node
 * @param {string} text
 */
export function setText(node, text) {
  // Changing a text node costs the browser far less than replacing it.
  const { firstChild } = node;
  if (!(firstChild instanceof Text)) node.textContent = text;
  else if (firstChild.data !== text) firstChild.data = text;
}

/**
 * @param {HTMLElement} element
 * @param {Record<string, string | number>} variables CSS variables, without "--".
 */
export function setStyle(element, variables) {
  for (const [name, value] of Object.entries(variables)) element.style.setProperty(`--${name}`, String(value));
}

/**
 * Makes `parent` hold one child for each item, reusing those it has.
 * @template {Element} E
 * @template T
 * @param {Element} parent
 * @param {T[]} items
 * @param {() => E} make
 * @param {(child: E, item: T, n: number) => void} update
 */
export function setChildren(parent, items, make, update) {
  while (parent.childElementCount > items.length) parent.lastElementChild?.remove();
  const children = /** @type {E[]} */ ([...parent.children]);
  for (const [n, item] of items.entries()) update(children[n] ?? parent.appendChild(make()), item, n);
}

/**
 * How far a box must scroll along one axis to show what is in it.
 * @param {number} before How far that sticks out at the start, if negative.
 * @param {number} after How far it sticks out at the end, if positive.
 */
const shortfall = (before, after) => (before < 0 ? before : Math.max(0, Math.min(before, after)));

/**
 * Scrolls as little as brings an element into sight. In a frame, `scrollIntoView` would scroll the host's page too.
 * @param {Element} element
 */
export function bringIntoSight(element) {
  if (!IS_EMBEDDED) return element.scrollIntoView({ block: "nearest" });
  for (let box = element.parentElement; box; box = box.parentElement) {
    const [inner, outer] = [element.getBoundingClientRect(), box.getBoundingClientRect()];
    box.scrollBy(
      shortfall(inner.left - outer.left, inner.right - outer.right),
      shortfall(inner.top - outer.top, inner.bottom - outer.bottom),
    );
  }
}

/** The size of the smallest text, in pixels. */
export const rem = () => Number.parseFloat(getComputedStyle(document.documentElement).fontSize);

/** @param {HTMLCanvasElement} canvas */
export const penOf = (canvas) => /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));

/**
 * Whether a key belongs to an input method. Safari ends the composition before the Enter that confirms it.
 * @param {KeyboardEvent} event
 */
export const isComposing = (event) => event.isComposing || event.keyCode === 229;

export const prefersStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;
