import { Bytes } from '../../base/bytes'
import { formatDouble } from '../../base/double'
import { dumpValue } from '../../persistence/dump'
import { serversThatRead, Version } from '../../persistence/format'
import { knows } from '../../persistence/targets'
import type { Work } from '../../persistence/work'
import { opaqueFormatOf } from '../../persistence/writing/opaque'
import type { Output } from '../../persistence/writing/output'
import type { TextFormat } from '../../persistence/writing/record-format'
import { walkHash, walkSet, walkSortedSet } from '../../persistence/writing/walks'
import { HashValue, NEVER } from '../../values/hash'
import { ListValue } from '../../values/list'
import { OpaqueValue } from '../../values/opaque'
import { SetValue } from '../../values/set'
import { SortedSetValue } from '../../values/sorted-set'
import { StreamValue } from '../../values/stream'
import { StringValue } from '../../values/string'
import type { Value } from '../../values/value'
import { Batches, writeCommand, writeLongCommand, type Word } from './command-output'
import { writeStream } from './write-stream'

/** By Redis's default. */
const TOO_LONG_TO_PACK = 65

/** For `redis-cli --pipe`. Each key replaces any of its name, so the file can be sent twice. */
export const commandRecords: TextFormat = {
  ending: '',
  readableBy: (version) => serversThatRead(version) + (version === Version.redis74 ? ', and Valkey 9' : ''),

  start(output, _savedAt, libraries) {
    // So that not even a file of no keys is empty.
    writeCommand(output, ['SELECT', 0])
    for (const source of libraries) {
      output.needs(Version.redis70)
      writeCommand(output, ['FUNCTION', 'LOAD', 'REPLACE', source])
    }
  },

  selectDatabase: (output, db) => writeCommand(output, ['SELECT', db]),

  *writeKey(output, { key, value, expiry }) {
    if (value instanceof StringValue) yield* writeLongCommand(output, ['SET', key, value.bytes])
    else if (value instanceof OpaqueValue) {
      output.needs(opaqueFormatOf(value).version)
      // In one command, so that a server that lacks the module leaves the key that it has alone.
      const time = expiry === undefined ? 0 : expiry > 0 ? expiry : 1
      return yield* writeLongCommand(output, ['RESTORE', key, time, dumpValue(value), 'REPLACE', 'ABSTTL'])
    } else {
      writeCommand(output, ['DEL', key])
      yield* writeContents(output, key, value)
    }
    if (expiry !== undefined) writeCommand(output, ['PEXPIREAT', key, expiry])
  },
}

export function writeContents(output: Output, key: Bytes, value: Value): Work {
  function* inBatches(command: string, walk: (batches: Batches) => Work): Work {
    const batches = new Batches(output, command, key)
    yield* walk(batches)
    batches.end()
  }
  if (value instanceof ListValue)
    return inBatches('RPUSH', (batches) => value.walkByNode((item) => batches.add(item)))
  if (value instanceof SetValue)
    return inBatches('SADD', (batches) => walkSet(value, (member) => batches.add(member)))
  if (value instanceof SortedSetValue) return writeSortedSet(output, key, value)
  if (value instanceof HashValue) return writeHash(output, key, value)
  if (value instanceof StreamValue) return writeStream(output, key, value)
  throw new Error(`No command makes a ${value.type}`)
}

/** A listpack turns -0 into 0. A long member that comes first, and goes again at the end, rules one out. */
function* writeSortedSet(output: Output, key: Bytes, set: SortedSetValue): Work {
  const batches = new Batches(output, 'ZADD', key)
  let standIn = ''
  yield* walkSortedSet(set, (member, score) => {
    if (Object.is(score, -0) && !standIn) {
      do standIn += '-'.repeat(TOO_LONG_TO_PACK)
      while (set.scoreOf(Bytes.of(standIn)) !== undefined)
      writeCommand(output, ['ZADD', key, 0, standIn])
    }
    batches.add(Bytes.of(formatDouble(score)), member)
  })
  batches.end()
  if (standIn) writeCommand(output, ['ZREM', key, standIn])
}

function* writeHash(output: Output, key: Bytes, hash: HashValue): Work {
  const hasExpiries = knows(output.target, Version.redis74) || output.target === 'valkey-9'
  const expiries: Word[][] = []
  const batches = new Batches(output, 'HSET', key, () => {
    for (const words of expiries.splice(0)) writeCommand(output, words)
  })
  yield* walkHash(hash, (field, value, expiry) => {
    batches.add(field, value)
    if (expiry === NEVER || !hasExpiries) return
    output.needs(Version.redis74)
    expiries.push(['HPEXPIREAT', key, output.fieldExpiry(expiry), 'FIELDS', 1, field.copy()])
  })
  batches.end()
}
