import { ARRAY_TYPE, JSON_TYPE, VECTOR_SET_TYPE } from '../../../engine'
import type { KeyRef, KeyType, OpaqueType, ShownType } from '../../api/common'
import type { KeyDescription } from '../../api/keys'
import { latin1Of } from '../../sources/replies'
import { SourceError, type Answer, type Command, type Source } from '../../sources/source'
import { readAllowed } from '../browsing/abilities'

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

/** From an answer to TYPE. Null too if there was none. */
export function typeFrom(answer: Answer | undefined): ShownType | null {
  const name = answer === undefined ? 'none' : latin1Of(answer)
  return name === 'none' ? null : shownType(name)
}

/** From the name that TYPE gives. */
export function shownType(name: string): ShownType {
  return isKeyType(name) ? name : (opaqueTypes.get(name) ?? 'module')
}

export function lengthCommand(type: KeyType, key: Uint8Array): Command {
  return [lengthCommands[type], key]
}

/**
 * Runs commands that depend on the key's type, and starts over if that changes in between. The answer to one that
 * the source lacks is undefined.
 */
export async function readByType(
  source: Source,
  { db, key }: Omit<KeyRef, 'source'>,
  commandsFor: (type: ShownType) => Command[],
): Promise<{ type: ShownType; answers: (Answer | undefined)[] } | null> {
  for (;;) {
    const type = typeFrom(await source.run(db, ['TYPE', key]))
    if (!type) return null
    try {
      const answers = await readAllowed(source, db, [...commandsFor(type), ['TYPE', key]])
      if (typeFrom(answers.pop()) === type) return { type, answers }
    } catch (error) {
      if (!isWrongType(error)) throw error
    }
  }
}

export function isWrongType(error: unknown): boolean {
  return error instanceof SourceError && error.message.startsWith('WRONGTYPE')
}

export async function describeKey(
  source: Source,
  ref: Omit<KeyRef, 'source'>,
): Promise<KeyDescription | null> {
  const { key } = ref
  const read = await readByType(source, ref, (type) => [
    ['MEMORY', 'USAGE', key],
    ['PEXPIRETIME', key],
    ['PTTL', key],
    ...(isKeyType(type) ? [lengthCommand(type, key)] : []),
  ])
  if (!read) return null
  const [memoryBytes = null, at, remaining = -1, length = null] = read.answers.map((answer) =>
    answer === undefined ? undefined : Number(answer),
  )
  const expiry = remaining < 0 ? null : { at: at ?? Date.now() + remaining, remaining }
  return { type: read.type, length, memoryBytes, expiry }
}
