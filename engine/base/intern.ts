/** The same text, as the one copy that V8 keeps of a name. It compares such strings by address, and others by content. */
export function intern(text: string): string {
  return Object.keys({ __proto__: null, [text]: true })[0]!
}
