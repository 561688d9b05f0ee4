/** `1200`, `1,200` or `-3`. Null for anything else. */
export function parseWholeNumber(typed: string): number | null {
  const text = typed.trim()
  return /^-?(\d{1,15}|\d{1,3}(,\d{3}){1,4})$/.test(text) ? Number(text.replaceAll(',', '')) : null
}

export function parseCount(typed: string): number | null {
  const count = parseWholeNumber(typed)
  return count !== null && count >= 0 ? count : null
}
