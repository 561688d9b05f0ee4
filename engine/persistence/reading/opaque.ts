import { ARRAY_TYPE, type OpaqueValue } from '../../values/opaque'
import { Opcode } from '../format'
import type { Work } from '../work'
import { damaged, Fault } from './fault'
import { LONGEST_STRING, type Input } from './input'
import { quoteName } from './notices'

// What the store does not look into. A key's value is measured and kept as bytes; any other record is named.

export function readModuleValue(input: Input, value: OpaqueValue): Work {
  return keepBytes(input, value, skipModuleValue(input))
}

export function readArray(input: Input, value: OpaqueValue): Work {
  return keepBytes(input, value, skipArray(input))
}

/** `skipping` steps over the value, and returns the name of its type. */
function* keepBytes(input: Input, value: OpaqueValue, skipping: Work<string>): Work {
  const [typeName, pieces] = yield* input.record(skipping)
  const length = pieces.reduce((sum, piece) => sum + piece.length, 0)
  if (length > LONGEST_STRING) throw new Fault('unsupported', 'a value is longer than 1.75 GB')
  const { buffer, start } = value.reserve(typeName, length)
  let at = start
  for (const piece of pieces) {
    piece.copyTo(buffer, at)
    at += piece.length
    if (input.isPauseDue(piece.length)) yield
  }
}

interface OpaqueRecord {
  /** In the plural. */
  kind: string
  name: string
}

/** Steps over a record that is no key. Undefined for any other opcode. */
export function skipOpaqueRecord(input: Input, opcode: number): Work<OpaqueRecord> | undefined {
  if (opcode === Opcode.earlyFunctionLibrary) return skipEarlyLibrary(input)
  if (opcode === Opcode.moduleData) return skipModuleData(input)
  return opcode === Opcode.keyMetadata ? skipKeyMetadata(input) : undefined
}

function* skipModuleValue(input: Input): Work<string> {
  const { name } = readModuleId(input)
  yield* skipModuleItems(input)
  return name
}

function* skipModuleData(input: Input): Work<OpaqueRecord> {
  return { kind: "modules' own data", name: yield* skipModuleValue(input) }
}

function* skipKeyMetadata(input: Input): Work<OpaqueRecord> {
  const offset = input.offset
  for (let classes = input.count(); classes > 0; classes--) {
    input.fixed(4)
    yield* skipModuleItems(input)
  }
  return { kind: "modules' data about keys", name: `byte ${offset}` }
}

const NAME_ALPHABET = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_'

/** Nine letters of six bits each, above ten bits of version. */
export function readModuleId(input: Input): { name: string; version: number } {
  const id = BigInt(input.unsigned())
  const letters = Array.from({ length: 9 }, (_, i) => NAME_ALPHABET[Number((id >> BigInt(58 - 6 * i)) & 63n)])
  return { name: letters.join(''), version: Number(id & 1023n) }
}

export const ModuleItem = { end: 0, signed: 1, unsigned: 2, float: 3, double: 4, string: 5 } as const

function* skipModuleItems(input: Input): Work {
  for (;;) {
    if (input.isPauseDue()) yield
    const item = input.unsigned()
    if (item === ModuleItem.end) return
    if (item === ModuleItem.signed || item === ModuleItem.unsigned) input.unsigned()
    else if (item === ModuleItem.float) input.fixed(4)
    else if (item === ModuleItem.double) input.fixed(8)
    else if (item === ModuleItem.string) yield* input.string()
    else throw damaged("a module's data has an item of no known kind")
  }
}

const ArrayItem = { string: 0, integer: 1, double: 2, shortString: 3 } as const

function* skipArray(input: Input): Work<string> {
  const count = input.count()
  const hasInsertIndex = input.unsigned() === 1
  if (hasInsertIndex) input.unsigned()
  for (let i = 0; i < count; i++) {
    if (input.isPauseDue()) yield
    input.unsigned()
    const item = input.unsigned()
    if (item === ArrayItem.string || item === ArrayItem.shortString) yield* input.string()
    else if (item === ArrayItem.integer || item === ArrayItem.double) input.fixed(8)
    else throw damaged('an array has an item of no known kind')
  }
  return ARRAY_TYPE
}

function* skipEarlyLibrary(input: Input): Work<OpaqueRecord> {
  const name = yield* input.string()
  yield* input.string()
  const hasDescription = input.unsigned() !== 0
  if (hasDescription) yield* input.string()
  yield* input.string()
  return { kind: 'function libraries of the Redis 7.0 previews', name: quoteName(name) }
}
