import { listOf, textOf } from '../../sources/replies'
import type { Answer } from '../../sources/source'
import type { Part } from './grammar'

export interface CommandDocs {
  summary: string
  parts: Part[]
  /** By their own word, in upper case. */
  subcommands: Map<string, CommandDocs>
}

/** Reads the reply to COMMAND DOCS. The names are in upper case, and in order. */
export function readDocs(answer: Answer | undefined): Map<string, CommandDocs> {
  const commands = [...fieldsOf(answer)].map(([name, entry]): [string, CommandDocs] => {
    const fields = fieldsOf(entry)
    const docs = {
      summary: textOf(fields.get('summary')),
      parts: listOf(fields.get('arguments')).map(readArgument),
      subcommands: readDocs(fields.get('subcommands')),
    }
    return [name.slice(name.indexOf('|') + 1).toUpperCase(), docs]
  })
  return new Map(commands.sort(([a], [b]) => (a < b ? -1 : 1)))
}

function readArgument(answer: Answer): Part {
  const fields = fieldsOf(answer)
  const flags = listOf(fields.get('flags')).map(textOf)
  const [optional, repeats] = [flags.includes('optional'), flags.includes('multiple')]
  const type = textOf(fields.get('type'))
  const token: Part = { kind: 'token', name: textOf(fields.get('token')) }
  if (type === 'pure-token') return { ...token, optional, repeats }
  const body: Part = fields.has('arguments')
    ? {
        kind: type === 'oneof' ? 'choice' : 'sequence',
        parts: listOf(fields.get('arguments')).map(readArgument),
      }
    : {
        kind: type === 'key' ? 'key' : 'value',
        name: textOf(fields.get('display_text') ?? fields.get('name')),
      }
  if (!fields.has('token')) return { ...body, optional, repeats }
  return flags.includes('multiple_token')
    ? { kind: 'sequence', parts: [token, body], optional, repeats }
    : { kind: 'sequence', parts: [token, { ...body, repeats }], optional }
}

function fieldsOf(answer: Answer | undefined): Map<string, Answer | undefined> {
  const items = listOf(answer)
  return new Map(items.flatMap((item, at) => (at % 2 === 0 ? [[textOf(item), items[at + 1]] as const] : [])))
}
