import { Bytes } from '../../base/bytes'
import { formatDouble } from '../../base/double'
import { dumpValue } from '../../persistence/dump'
import { STEP_BYTES, type Work } from '../../persistence/work'
import type { Output } from '../../persistence/writing/output'
import type { KeyRecord, TextFormat } from '../../persistence/writing/record-format'
import { walkHash, walkSet, walkSortedSet } from '../../persistence/writing/walks'
import { HashValue, NEVER } from '../../values/hash'
import { ListValue } from '../../values/list'
import { SetValue } from '../../values/set'
import { SortedSetValue } from '../../values/sorted-set'
import { StreamValue } from '../../values/stream'
import { StringValue } from '../../values/string'
import type { Value } from '../../values/value'
import { inline, integer, JSON_LINES_VERSION, KeyLines, writeLine } from './key-lines'
import { writeStream } from './write-stream'

export const jsonLinesRecords: TextFormat = {
  ending: '{"end":true}\n',
  readableBy: () => 'Keyglass',

  start(output, savedAt, libraries) {
    writeLine(output, JSON.stringify({ keyglass: JSON_LINES_VERSION, savedAt }))
    for (const source of libraries) writeLine(output, `{"library":${inline(Bytes.of(source).view())}}`)
  },

  writeKey: writeKeyLines,
}

/** A key takes several lines once it is longer than `lineBytes`. */
export function* writeKeyLines(output: Output, record: KeyRecord, lineBytes = STEP_BYTES): Work {
  const { db, key, value, expiry } = record
  const lines = new KeyLines(output, db, key, value.typeName, lineBytes)
  if (expiry !== undefined) lines.set('expiresAt', integer(expiry))
  yield* writeContents(output, lines, value)
  lines.end()
}

function writeContents(output: Output, lines: KeyLines, value: Value): Work {
  const addElement = (element: Bytes): void => {
    lines.nextItem()
    lines.add('value', lines.bytes(element))
  }
  if (value instanceof StringValue) return lines.setBytes('value', value.bytes)
  if (value instanceof ListValue) return value.walkByNode(addElement)
  if (value instanceof SetValue) return walkSet(value, addElement)
  if (value instanceof StreamValue) return writeStream(output, lines, value.stream)
  if (value instanceof SortedSetValue)
    return walkSortedSet(value, (member, score) => {
      lines.nextItem()
      lines.add('value', [lines.bytes(member), scoreOf(score)])
    })
  if (value instanceof HashValue)
    return walkHash(value, (field, text, expiry) => {
      lines.nextItem()
      lines.add('value', [lines.bytes(field), lines.bytes(text)])
      if (expiry !== NEVER)
        lines.add('fieldsExpireAt', [lines.bytes(field), integer(output.fieldExpiry(expiry))])
    })
  return lines.setBytes('dump', dumpValue(value))
}

/** JSON has no infinity, and many parsers no -0. */
function scoreOf(score: number): string {
  return Number.isFinite(score) && !Object.is(score, -0) ? String(score) : `"${formatDouble(score)}"`
}
