/** A seeded source of whole numbers below a bound, and of choices. */
export function seeded(seed) {
  let state = seed;
  const below = (bound) => {
    state = (state * 48271) % 2147483647;
    return state % bound;
  };
  const choice = (items) => items[below(items.length)];
  /** Text with a few characters dropped, added or replaced, or with its end cut off. */
  const damage = (text, alphabet) => {
    let damaged = text;
    for (let edits = 1 + below(3); edits > 0; edits--) {
      const at = below(damaged.length + 1);
      damaged = damaged.slice(0, at) + choice(["", choice(alphabet)]) + damaged.slice(at + choice([0, 1, 1, 1e6]));
    }
    return damaged;
  };
  return { below, choice, damage };
}
