/** The actions whose titles hold every typed word, those that start with the text first. */
export function matchActions<Titled extends { title: string }>(actions: Titled[], typed: string): Titled[] {
  const text = typed.trim().toLowerCase()
  const words = text.split(/\s+/)
  const starts = ({ title }: Titled): number => Number(title.toLowerCase().startsWith(text))
  return actions
    .filter(({ title }) => words.every((word) => title.toLowerCase().includes(word)))
    .sort((a, b) => starts(b) - starts(a) || a.title.localeCompare(b.title))
}
