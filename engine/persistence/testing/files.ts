import { Bytes } from '../../base/bytes'
import type { Engine } from '../../engine'
import { packElements } from '../../structures/listpack'
import { Crc64 } from '../crc64'
import { Opcode, RdbType } from '../format'
import { loadSource, type LoadOptions } from './load'
import { Output } from '../writing/output'

/** A number is one byte, text is a string of the format, and a buffer goes in as it is. */
type Part = number | string | Buffer | Part[]

function toBuffer(part: Part): Buffer {
  if (Array.isArray(part)) return Buffer.concat(part.map(toBuffer))
  if (typeof part !== 'string') return typeof part === 'number' ? Buffer.of(part) : part
  const output = new Output()
  output.string(Bytes.of(part))
  return Buffer.concat(output.take().map((chunk) => chunk.view()))
}

function withChecksum(body: Buffer): Buffer {
  return Buffer.concat([body, int64(new Crc64().add(Bytes.wrap(body)).value)])
}

/** A whole file of these records. */
export function fileOf(records: Part[], header = 'REDIS0014'): Buffer {
  return withChecksum(toBuffer([Buffer.from(header), records, Opcode.end]))
}

/** As DUMP returns it. */
export function payloadOf(value: Part[], version: number): string {
  return withChecksum(toBuffer([value, version, 0])).toString('latin1')
}

export function int64(value: number | bigint): Buffer {
  return Buffer.from(BigUint64Array.of(BigInt(value)).buffer)
}

export const double = (value: number) => Buffer.from(Float64Array.of(value).buffer)
const uint32 = (value: number) => Buffer.from(Uint32Array.of(value).buffer)
export const rawId = (ms: number, sequence = 0) =>
  Buffer.concat([int64(ms).reverse(), int64(sequence).reverse()])

export function listpack(...elements: (string | number)[]): string {
  return packElements(elements.map((element) => Bytes.of(String(element)))).toString()
}

/** Of short strings, and of integers that fit a byte. */
export function ziplist(...elements: (string | number)[]): string {
  const contents = elements.map((element) =>
    typeof element === 'number' ? Buffer.of(0xfe, element) : toBuffer([element.length, Buffer.from(element)]),
  )
  const body = toBuffer(contents.map((content, i) => [i === 0 ? 0 : contents[i - 1]!.length + 1, content]))
  const last = 10 + body.length - (contents.at(-1)?.length ?? -1) - 1
  return toBuffer([uint32(body.length + 11), uint32(last), elements.length, 0, body, 0xff]).toString('latin1')
}

export function intset(...integers: number[]): string {
  return toBuffer([uint32(4), uint32(integers.length), integers.map(uint32)]).toString('latin1')
}

/** A node based on 5-0: the entries 5-0 and 7-0, with a deleted one between. */
const STREAM_NODE = listpack(
  ...[2, 1, 1, 'f', 0],
  ...[2, 0, 0, 'a', 4],
  ...[3, 1, 0, 'b', 4],
  ...[0, 2, 0, 1, 'g', 'c', 6],
)

export function streamOf({ length = 2, node = STREAM_NODE, groups = [0] as Part[] } = {}): Part[] {
  return [1, rawId(5).toString('latin1'), node, length, 7, 0, groups]
}

export const FAR_FUTURE = 2 ** 42
const MODULE_ID = toBuffer([0x81, Buffer.from('45e25238df912c03', 'hex')])

/** A record of every kind that a Redis file can have. */
export const EVERY_RECORD: Part[] = [
  [Opcode.property, 'redis-ver', '8.8.0'],
  [Opcode.functionLibrary, '#!lua name=tools\n'],
  [Opcode.moduleData, MODULE_ID, 2, 1, 0],
  [Opcode.database, 0, Opcode.sizeHint, 20, 1, Opcode.slotInfo, 1, 2, 3],
  [
    Opcode.expiryMilliseconds,
    int64(FAR_FUTURE),
    Opcode.idleSeconds,
    50,
    RdbType.string,
    'text',
    'ab'.repeat(60),
  ],
  [Opcode.frequency, 5, RdbType.string, 'number', '-40000'],
  [RdbType.list, 'list', 2, 'a', '1'],
  [RdbType.listZiplist, 'ziplist', ziplist('a', 1)],
  [RdbType.listOfZiplists, 'ziplists', 2, ziplist('a'), ziplist(1)],
  [RdbType.listOfNodes, 'nodes', 2, 1, 'a', 2, listpack(1)],
  [RdbType.set, 'set', 2, 'a', '1'],
  [RdbType.intset, 'intset', intset(1, 70000)],
  [RdbType.setListpack, 'packed set', listpack(2, 1)],
  [RdbType.zsetWithTextScores, 'text scores', 2, 'b', 254, 'a', 3, Buffer.from('1.5')],
  [RdbType.zset, 'zset', 2, 'b', double(Infinity), 'a', double(1.5)],
  [RdbType.zsetZiplist, 'zset ziplist', ziplist('a', '1.5', 'b', 'inf')],
  [RdbType.zsetListpack, 'zset listpack', listpack('a', '1.5', 'b', 'inf')],
  [Opcode.database, 3],
  [RdbType.hash, 'hash', 1, 'f', 'v'],
  [RdbType.hashZipmap, 'zipmap', '\x01\x01f\x01\x02v--\xff'],
  [RdbType.hashZiplist, 'hash ziplist', ziplist('f', 'v')],
  [RdbType.hashListpack, 'hash listpack', listpack('f', 'v')],
  [RdbType.expiringHash, 'expiring', int64(FAR_FUTURE), 2, 0, 'f', 'v', 3, 'g', 'w'],
  [
    RdbType.expiringHashListpack,
    'expiring listpack',
    int64(0),
    listpack('g', 'w', FAR_FUTURE + 2, 'f', 'v', 0),
  ],
  [RdbType.streamV1, 'old stream', streamOf()],
  [
    [RdbType.streamV5, 'stream', streamOf({ groups: [] }), [5, 0], [6, 0], 3],
    [1, 'group', [7, 0], 3, [2, rawId(5), int64(1000), 1, rawId(7), int64(0), 2]],
    [1, 'consumer', int64(2000), int64(1000), [1, rawId(5)], [1, rawId(7)]],
    [50, 20, 1, 'producer', 1, 'token', [7, 0], 1, 0],
  ],
  [RdbType.moduleValue, 'json', MODULE_ID, 5, '{}', 4, double(1), 0],
  [RdbType.array, 'array', 2, 0, [0, 3, 'a'], [9, 1, int64(7)]],
]

export function loadBytes(
  engine: Engine,
  file: Buffer,
  { chunkBytes = 4096, ...options }: Partial<LoadOptions> & { chunkBytes?: number } = {},
) {
  async function* chunks(): AsyncGenerator<Buffer, undefined> {
    for (let at = 0; at < file.length; at += chunkBytes) yield file.subarray(at, at + chunkBytes)
  }
  const source = { name: 'test.rdb', size: file.length, chunks: chunks(), fraction: () => 0 }
  return loadSource(engine.keyspace, source, { mode: 'merge', ...options })
}
