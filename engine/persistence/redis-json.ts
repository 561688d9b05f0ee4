import { decode, type TagDecoder } from 'cborg'
import { Bytes } from '../base/bytes'
import { RdbType } from './format'
import { damaged } from './reading/fault'
import { Input } from './reading/input'
import { ModuleItem, readModuleId } from './reading/opaque'
import { finish } from './work'

export const JSON_TYPE = 'ReJSON-RL'

/** The JSON text in the DUMP payload of a RedisJSON value. Undefined for any other, or one that makes no sense. */
export function jsonOfPayload(payload: Buffer): string | undefined {
  const input = Input.of(Bytes.wrap(payload))
  try {
    if (input.byte() !== RdbType.moduleValue) return undefined
    const { name, version } = readModuleId(input)
    if (name !== JSON_TYPE) return undefined
    if (version === 0) return readNode(input)
    if (version === 2 || version === 3) return readBytes(input).toString()
    return version === 4 ? cborToJson(readBytes(input)) : undefined
  } catch {
    // The reader has only checked where the value ends. Its contents can be anything, nested to any depth.
    return undefined
  }
}

function expectItem(input: Input, ...kinds: number[]): void {
  if (!kinds.includes(Number(input.unsigned()))) throw damaged('an item is not of the kind that is due')
}

function readBytes(input: Input): Buffer {
  expectItem(input, ModuleItem.string)
  return finish(input.string()).view()
}

function readInteger(input: Input): bigint {
  expectItem(input, ModuleItem.signed, ModuleItem.unsigned)
  return BigInt.asIntN(64, BigInt(input.unsigned()))
}

const NodeKind = { null: 1, string: 2, float: 4, integer: 8, boolean: 16, object: 32, array: 64, member: 128 }

/** RedisJSON 1 saves a tree, one item at a time. */
function readNode(input: Input): string {
  const readText = (): string => JSON.stringify(readBytes(input).toString())
  switch (Number(readInteger(input))) {
    case NodeKind.null:
      return 'null'
    case NodeKind.string:
      return readText()
    case NodeKind.float:
      expectItem(input, ModuleItem.double)
      return JSON.stringify(input.double())
    case NodeKind.integer:
      return String(readInteger(input))
    case NodeKind.boolean:
      return String(readBytes(input).toString() === '1')
    case NodeKind.object:
      return `{${readChildren(input)}}`
    case NodeKind.array:
      return `[${readChildren(input)}]`
    case NodeKind.member:
      return `${readText()}:${readNode(input)}`
    default:
      throw damaged('a node is of no known kind')
  }
}

function readChildren(input: Input): string {
  const children: string[] = []
  for (let left = readInteger(input); left > 0; left--) children.push(readNode(input))
  return children.join()
}

type NumberReader = (bytes: Buffer, at: number) => number | bigint

/** RFC 8746's little-endian typed arrays, and RedisJSON's own tag for bfloat16. */
const NUMBER_ARRAYS: [tag: number, width: number, read: NumberReader][] = [
  [64, 1, (bytes, at) => bytes.readUInt8(at)],
  [69, 2, (bytes, at) => bytes.readUInt16LE(at)],
  [70, 4, (bytes, at) => bytes.readUInt32LE(at)],
  [71, 8, (bytes, at) => bytes.readBigUInt64LE(at)],
  [72, 1, (bytes, at) => bytes.readInt8(at)],
  [77, 2, (bytes, at) => bytes.readInt16LE(at)],
  [78, 4, (bytes, at) => bytes.readInt32LE(at)],
  [79, 8, (bytes, at) => bytes.readBigInt64LE(at)],
  [84, 2, (bytes, at) => decode(Buffer.of(0xf9, bytes.readUInt8(at + 1), bytes.readUInt8(at))) as number],
  [85, 4, (bytes, at) => bytes.readFloatLE(at)],
  [86, 8, (bytes, at) => bytes.readDoubleLE(at)],
  [65536, 2, (bytes, at) => Buffer.of(0, 0, bytes.readUInt8(at), bytes.readUInt8(at + 1)).readFloatLE()],
]

const tags = Object.fromEntries(
  NUMBER_ARRAYS.map(([tag, width, read]): [number, TagDecoder] => [
    tag,
    (decodeContent) => {
      const bytes = Buffer.from(decodeContent() as Uint8Array)
      return Array.from({ length: Math.ceil(bytes.length / width) }, (_, i) => read(bytes, i * width))
    },
  ]),
)

function cborToJson(bytes: Buffer): string {
  return textOf(decode(bytes, { tags, useMaps: true }))
}

/** `JSON.stringify` takes neither a 64-bit integer nor a map, which keeps its members in order. */
function textOf(value: unknown): string {
  if (typeof value === 'bigint') return String(value)
  if (Array.isArray(value)) return `[${value.map(textOf).join()}]`
  if (!(value instanceof Map)) return JSON.stringify(value)
  return `{${[...(value as Map<unknown, unknown>)].map(([name, member]) => `${textOf(name)}:${textOf(member)}`).join()}}`
}
