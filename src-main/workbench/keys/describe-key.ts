import { ARRAY_TYPE, JSON_TYPE, VECTOR_SET_TYPE } from '../../../engine'
import type { KeyRef, KeyType, OpaqueType, ShownType } from '../../api/common'
import type { KeyDescription } from '../../api/keys'
import { SourceError, type Answer, type Command, type Source } from '../../sources/source'

const lengthCommands: Record<KeyType, string> = {
  string: 'STRLEN',
  list: 'LLEN',
  set: 'SCARD',
  zset: 'ZCARD',
  hash: 'HLEN',
  stream: 'XLEN',
}

const opaqueTypes = new Map<string, OpaqueType>([
  [JSON_TYPE, 'json'],
  [ARRAY_TYPE, 'array'],
  [VECTOR_SET_TYPE, 'vectorset'],
])

export function isKeyType(type: string): type is KeyType {
  return Object.hasOwn(lengthCommands, type)
}

export function textOf(answer: Answer | undefined): string {
  return (answer as Buffer).toString('latin1')
}

/** From an answer to TYPE. */
export function typeFrom(answer: Answer | undefined): ShownType | null {
  const name = textOf(answer)
  return name === 'none' ? null : shownType(name)
}

/** From the name that TYPE gives. */
export function shownType(name: string): ShownType {
  return isKeyType(name) ? name : (opaqueTypes.get(name) ?? 'module')
}

export function lengthCommand(type: KeyType, key: Uint8Array): Command {
  return [lengthCommands[type], key]
}

/** Runs commands that depend on the key's type, and starts over if that changes in between. */
export async function readByType(
  source: Source,
  { db, key }: KeyRef,
  commandsFor: (type: ShownType) => Command[],
): Promise<{ type: ShownType; answers: Answer[] } | null> {
  for (;;) {
    const type = typeFrom(await source.run(db, ['TYPE', key]))
    if (!type) return null
    try {
      const answers = await source.runAll(db, [...commandsFor(type), ['TYPE', key]])
      if (typeFrom(answers.pop()) === type) return { type, answers }
    } catch (error) {
      if (!(error instanceof SourceError && error.message.startsWith('WRONGTYPE'))) throw error
    }
  }
}

export async function describeKey(source: Source, ref: KeyRef): Promise<KeyDescription | null> {
  const { key } = ref
  const read = await readByType(source, ref, (type) => [
    ['MEMORY', 'USAGE', key],
    ['PEXPIRETIME', key],
    ['PTTL', key],
    ...(isKeyType(type) ? [lengthCommand(type, key)] : []),
  ])
  if (!read) return null
  const [memoryBytes, at, remaining, length = null] = read.answers.map(Number) as [
    number,
    number,
    number,
    number?,
  ]
  return { type: read.type, length, memoryBytes, expiry: remaining < 0 ? null : { at, remaining } }
}
