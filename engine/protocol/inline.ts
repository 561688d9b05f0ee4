const SPACES = /[ \t\n\v\f\r]*/y
/** Bare characters, then perhaps one quoted part, which ends the argument. */
const ARGUMENT = /([^ \t\n\r"']*)(?:"((?:[^"\\]|\\[^])*)"|'((?:[^'\\]|\\'|\\(?!'))*)')?(?![^ \t\n\v\f\r])/y
const ESCAPES: Partial<Record<string, string>> = { n: '\n', r: '\r', t: '\t', b: '\b', a: '\x07' }
const SPELLINGS = new Map([
  ...Object.entries(ESCAPES).map(([letter, character]) => [character, letter] as const),
  ['\\', '\\'],
  ['"', '"'],
])

/** In double quotes, as redis-cli and MONITOR print a string. */
export function quoteInline(text: string): string {
  const escape = (character: string): string =>
    `\\${SPELLINGS.get(character) ?? `x${character.charCodeAt(0).toString(16).padStart(2, '0')}`}`
  return `"${text.replace(/[^ -~]|["\\]/g, escape)}"`
}

/** Splits a line with redis-cli's quoting. Undefined when the quotes do not balance. */
export function splitInline(line: string): string[] | undefined {
  const args: string[] = []
  for (let at = 0; ; at = ARGUMENT.lastIndex) {
    SPACES.lastIndex = at
    SPACES.test(line)
    if (SPACES.lastIndex === line.length) return args
    ARGUMENT.lastIndex = SPACES.lastIndex
    const [whole, bare = '', doubleQuoted = '', singleQuoted = ''] = ARGUMENT.exec(line) ?? []
    if (!whole) return undefined
    args.push(bare + unescape(doubleQuoted) + singleQuoted.replaceAll("\\'", "'"))
  }
}

function unescape(text: string): string {
  return text.replace(/\\(x[0-9a-fA-F]{2}|[^])/g, (_, escape: string) =>
    escape.length === 3 ? String.fromCharCode(parseInt(escape.slice(1), 16)) : (ESCAPES[escape] ?? escape),
  )
}
