import { Opcode, RdbType } from '../format'
import type { Work } from '../work'
import { damaged, Fault } from './fault'
import type { Input } from './input'
import { quoteName } from './notices'

// Everything that a snapshot can hold and the store cannot. Each is measured, stepped over and named.

/** Steps over a key's value, and returns what such values are called. Undefined for any other type. */
export function skipOpaqueValue(input: Input, type: number): Work<string> | undefined {
  if (type === RdbType.untaggedModuleValue)
    throw new Fault('unsupported', 'only its module can tell where this value of a Redis 4.0 preview ends')
  if (type === RdbType.moduleValue) return skipModuleValue(input)
  return type === RdbType.array ? skipArray(input) : undefined
}

export interface OpaqueRecord {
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
  const name = readModuleName(input)
  yield* skipModuleItems(input)
  return name === 'vectorset' ? 'vector sets' : `values of the module type ${name}`
}

function* skipModuleData(input: Input): Work<OpaqueRecord> {
  const name = readModuleName(input)
  yield* skipModuleItems(input)
  return { kind: "modules' own data", name }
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
function readModuleName(input: Input): string {
  const id = BigInt(input.unsigned())
  return Array.from({ length: 9 }, (_, i) => NAME_ALPHABET[Number((id >> BigInt(58 - 6 * i)) & 63n)]).join('')
}

const ModuleItem = { end: 0, signed: 1, unsigned: 2, float: 3, double: 4, string: 5 } as const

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
  return 'arrays'
}

function* skipEarlyLibrary(input: Input): Work<OpaqueRecord> {
  const name = yield* input.string()
  yield* input.string()
  const hasDescription = input.unsigned() !== 0
  if (hasDescription) yield* input.string()
  yield* input.string()
  return { kind: 'function libraries of the Redis 7.0 previews', name: quoteName(name) }
}
