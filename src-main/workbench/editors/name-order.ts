const collator = new Intl.Collator('en', { numeric: true })
const comparedBytes = 256

/** Integers by value, then text as a person would order it (`item2` before `item10`), then by bytes. */
export function sortNames(names: Buffer[]): Buffer[] {
  return names
    .map((name) => {
      const text = name.toString('utf8', 0, comparedBytes)
      return { name, text, integer: /^-?\d{1,30}$/.test(text) ? BigInt(text) : null }
    })
    .sort((a, b) => {
      const order =
        a.integer !== null && b.integer !== null
          ? Number(a.integer - b.integer)
          : Number(a.integer === null) - Number(b.integer === null) || collator.compare(a.text, b.text)
      return order || a.name.compare(b.name)
    })
    .map(({ name }) => name)
    .filter((name, at, sorted) => !sorted[at - 1]?.equals(name))
}
