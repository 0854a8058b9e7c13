// Following a state through changes.

/** The state after some changes. Each is a patch, or makes one from the state. */
export function after(state, ...changes) {
  let now = state;
  for (const change of changes) now = { ...now, ...(typeof change === "function" ? change(now) : change) };
  return now;
}

/** The keys of the texts in a state's notice. */
export const noticesOf = ({ notice }) => [notice].flat().flatMap((phrase) => phrase?.key ?? []);
