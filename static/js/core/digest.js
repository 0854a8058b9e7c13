// A short name for a long text. Links to opened lessons hold one, so it must never change.

const [FNV_OFFSET, FNV_PRIME, OTHER_PRIME] = [0x811c9dc5, 0x01000193, 0x5bd1e995];

/**
 * Two 32-bit hashes. The browser's own digests are missing on plain HTTP.
 * @param {string} text
 */
export function digest(text) {
  let [first, second] = [FNV_OFFSET, text.length];
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    first = Math.imul(first ^ code, FNV_PRIME);
    second = Math.imul(second ^ code ^ (second >>> 15), OTHER_PRIME);
  }
  return `${(first >>> 0).toString(36)}.${(second >>> 0).toString(36)}`;
}
