import type { Completion, Suggestions } from '../../api/console'
import type { CommandDocs } from './command-docs'
import { nextWords, readingsAfter, spell } from './grammar'
import { statementsOf, wordsOf } from './quoting'
import { longestScript } from './script'

/** Past this, one is pasting, and wants no help. */
const mostWords = 200
/** The last word may stand in a quote that is still open. */
const word = /(?:[^\s"']+|"(?:[^"\\]|\\[^])*"?|'(?:[^'\\]|\\'|\\(?!'))*'?)+/g

interface Typing {
  /** The finished words of the command at the caret. */
  words: string[]
  /** The word at the caret, which may be empty, and where it begins. */
  partial: Buffer
  from: number
}

/** Undefined in a comment, and where the quoting is wrong. */
export function typingAtEnd(script: string): Typing | undefined {
  if (script.length > longestScript) return undefined
  const { start, text, isComment } = [...statementsOf(script)].at(-1)!
  const last = [...text.matchAll(word)].at(-1)
  const from = last && last.index + last[0].length === text.length ? last.index : text.length
  const words = wordsOf(text.slice(0, from))
  const partial = ['', '"', "'"].map((quote) => wordsOf(text.slice(from) + quote)).find(Boolean)
  if (isComment || !words || !partial || words.length > mostWords) return undefined
  return { words: words.map(String), partial: partial[0] ?? Buffer.alloc(0), from: start + from }
}

export function suggest(commands: Map<string, CommandDocs>, script: string): Suggestions {
  const typing = typingAtEnd(script)
  const none = {
    hint: '',
    from: typing?.from ?? script.length,
    completions: [],
    takesKey: false,
  }
  if (!typing) return none
  const partial = typing.partial.toString()
  const all = typing.from < script.length ? [...typing.words, partial] : typing.words
  const [before, after] = [lookUp(commands, typing.words), lookUp(commands, all)]
  const next = before ? nextWords(readingsAfter(before.docs.parts, before.rest)) : []
  const names = before?.rest.length === 0 ? [...before.docs.subcommands] : []
  const tokens = new Set(next.filter(({ kind }) => kind === 'token').map(({ name }) => name))
  const completions: Completion[] = [
    ...names.map(([text, { summary }]) => ({ text, summary })),
    ...Array.from(tokens, (text) => ({ text })),
  ]
  return {
    ...none,
    hint: after ? spell(readingsAfter(after.docs.parts, after.rest)[0] ?? []) : '',
    completions: completions.filter(({ text }) => text.startsWith(partial.toUpperCase())),
    takesKey: next.some(({ kind }) => kind === 'key'),
  }
}

/** The command that `words` start with, and its arguments. With no words, the commands stand as subcommands. */
function lookUp(
  commands: Map<string, CommandDocs>,
  words: string[],
): { docs: CommandDocs; rest: string[] } | undefined {
  let docs: CommandDocs | undefined = { summary: '', parts: [], subcommands: commands }
  let at = 0
  while (docs?.subcommands.size && at < words.length) docs = docs.subcommands.get(words[at++]!.toUpperCase())
  return docs && { docs, rest: words.slice(at) }
}
