// A table as CSV that a spreadsheet shows just as it was written.

/** Without it, Excel reads the file in the system's own encoding. */
const BYTE_ORDER_MARK = "\ufeff";
const PLAIN_NUMBER = /^-?(0|[1-9]\d{0,10})(\.\d+)?$/;
const FORMULA = /^(\s*[=+\-@]|[\t\r\n])/;
/** Such as 1/2, 3-4, 1:2, 007 and (1), which would become dates, times or other numbers. */
const NUMERIC = /^[\s(]*\d[\d\s.,:/%()e+-]*$/i;

/**
 * An apostrophe marks a cell as text. Excel in Japanese takes full-width signs for the usual ones.
 * @param {string | number} value
 */
function cell(value) {
  const text = String(value);
  if (PLAIN_NUMBER.test(text)) return text;
  const isMisread = [FORMULA, NUMERIC].some((pattern) => pattern.test(text.normalize("NFKC")));
  return `"${isMisread ? "'" : ""}${text.replaceAll('"', '""')}"`;
}

/** @param {(string | number)[][]} rows */
export const csvOf = (rows) => BYTE_ORDER_MARK + rows.map((row) => `${row.map(cell).join(",")}\r\n`).join("");
