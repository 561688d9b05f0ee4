import { Bytes } from '../../base/bytes'
import { formatDouble } from '../../base/double'
import { dumpValue } from '../../persistence/dump'
import { serversThatRead, Version } from '../../persistence/format'
import { knows } from '../../persistence/targets'
import type { Work } from '../../persistence/work'
import type { Output } from '../../persistence/writing/output'
import type { TextFormat } from '../../persistence/writing/record-format'
import { walkHash, walkSet, walkSortedSet } from '../../persistence/writing/walks'
import { HashValue, NEVER } from '../../values/hash'
import { ListValue } from '../../values/list'
import { SetValue } from '../../values/set'
import { SortedSetValue } from '../../values/sorted-set'
import { StreamValue } from '../../values/stream'
import { StringValue } from '../../values/string'
import type { Value } from '../../values/value'
import { Batches, writeCommand, writeLongCommand, type Word } from './command-output'
import { writeStream } from './write-stream'

/** For `redis-cli --pipe`. Each key replaces any of its name, so the file can be sent twice. */
export const commandRecords: TextFormat = {
  ending: '',
  readableBy: (version) => serversThatRead(version) + (version === Version.redis74 ? ', and Valkey 9' : ''),

  start(output, _savedAt, libraries) {
    for (const source of libraries) {
      output.needs(Version.redis70)
      writeCommand(output, ['FUNCTION', 'LOAD', 'REPLACE', source])
    }
  },

  selectDatabase: (output, db) => writeCommand(output, ['SELECT', db]),

  *writeKey(output, { key, value, expiry }) {
    if (value instanceof StringValue) yield* writeLongCommand(output, ['SET', key, value.bytes])
    else {
      writeCommand(output, ['DEL', key])
      yield* writeContents(output, key, value)
    }
    if (expiry !== undefined) writeCommand(output, ['PEXPIREAT', key, expiry])
  },
}

function writeContents(output: Output, key: Bytes, value: Value): Work {
  function* inBatches(command: string, walk: (batches: Batches) => Work): Work {
    const batches = new Batches(output, command, key)
    yield* walk(batches)
    batches.end()
  }
  if (value instanceof ListValue)
    return inBatches('RPUSH', (batches) => value.walkByNode((item) => batches.add(item)))
  if (value instanceof SetValue)
    return inBatches('SADD', (batches) => walkSet(value, (member) => batches.add(member)))
  if (value instanceof SortedSetValue)
    return inBatches('ZADD', (batches) =>
      walkSortedSet(value, (member, score) => batches.add(Bytes.of(formatDouble(score)), member)),
    )
  if (value instanceof HashValue) return writeHash(output, key, value)
  if (value instanceof StreamValue) return writeStream(output, key, value)
  output.needs(Version.redis88)
  return writeLongCommand(output, ['RESTORE', key, 0, dumpValue(value)])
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
    expiries.push(['HPEXPIREAT', key, expiry, 'FIELDS', 1, field.copy()])
  })
  batches.end()
}
