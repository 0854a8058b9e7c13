// A dot product for a phone: the window times its filter if they are small, and a short sum that makes the result.

import { fold, sum } from "../../core/arrays.js";
import { format, operand } from "../../core/numbers.js";
import { say } from "../../core/words.js";
import { grid, line, operator } from "../figures.js";
import { equalsText, sumText } from "./brief.js";

/** @import { Words } from "../../core/words.js" */
/** @import { Brief } from "./brief.js" */
/** @import { DotProduct } from "./dot-product.js" */

const MOST_TERMS = 4;
const LONGEST_SIDE = 3;
/** In rem: a cell's least width, a character's, and what the three grids may take together. */
const [CELL, CHARACTER, ALL_GRIDS] = [1.9, 0.68, 19];

/**
 * The window, its filter and their products, each in the window's own shape.
 * @param {DotProduct} model
 * @param {number[]} products
 * @param {number} columns
 * @param {boolean} hasProducts
 */
function windowTimesFilter({ row, rowLook, matrix, column, filterLook }, products, columns, hasProducts) {
  const rows = row.length / columns;
  const weights = matrix.map((all) => all[column]);
  const shown = hasProducts ? products : products.map(() => 0);
  const height = rows < LONGEST_SIDE ? 2.5 : 1.65;
  const widths = [row, weights, shown].map((values) =>
    Math.max(CELL, height, ...values.map((value) => CHARACTER * operand(value).text.length + 0.2)),
  );
  const squeeze = Math.min(1, ALL_GRIDS / (columns * sum(widths)));
  const [window, filter, result] = [row, weights, shown].map((values, n) => ({
    values: fold(values, columns),
    note: "",
    scale: 0,
    least: height,
    aspect: height / (squeeze * widths[n]),
  }));
  return line(
    grid({ ...rowLook, ...window, title: say("brief.window"), part: "row", box: { row: 0, column: 0, rows, columns } }),
    operator("×"),
    grid({ ...filter, title: say("filterNumber", { number: column + 1 }), ...filterLook }),
    operator("="),
    grid({ ...result, title: say("brief.products"), pending: hasProducts ? undefined : () => true }),
  );
}

/**
 * Few products are added one by one. More are gathered, by channel or else by sign.
 * @param {number[]} products
 * @param {number} groups
 * @returns {{ terms: number[], words: Words[], title?: Words }}
 */
function gathered(products, groups) {
  const count = products.length;
  if (count <= MOST_TERMS) return { terms: products, words: [sumText(products)] };
  if (groups > 1 && groups <= MOST_TERMS) {
    const terms = fold(products, count / groups).map((own) => sum(own));
    return { terms, words: [sumText(terms)], title: say("brief.byChannel", { count }) };
  }
  const terms = [1, -1].map((sign) => sum(products.filter((product) => Math.sign(product) === sign)));
  const words = [
    say("brief.positive", { total: format(terms[0]) }),
    say("brief.negative", { total: format(terms[1]) }),
  ];
  return { terms, words, title: say("brief.bySign", { count }) };
}

/**
 * @param {DotProduct} model
 * @param {boolean} hasProducts They wait for their phase, and for a question to be answered.
 * @returns {Brief}
 */
export function dotBrief(model, hasProducts) {
  const { row, matrix, column, bias, groups, windowWidth = Infinity, others } = model;
  const products = row.map((value, term) => value * matrix[term][column]);
  const isSmall = Math.max(windowWidth, row.length / windowWidth) <= LONGEST_SIDE;
  const { terms, words, title } = gathered(products, groups?.length ?? 1);
  const added = bias && say("brief.bias", { bias: operand(bias[column]).text });
  const isBiasExact = !bias || operand(bias[column]).exact;
  return {
    figures: isSmall ? windowTimesFilter(model, products, windowWidth, hasProducts) : undefined,
    title: model.title ?? title ?? say("brief.oneByOne"),
    working: hasProducts
      ? [...words, added, isBiasExact ? equalsText(...terms) : "≈"].flat()
      : [say("brief.total"), added, "="],
    others,
  };
}
