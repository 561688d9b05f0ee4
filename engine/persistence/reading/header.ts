import { isUtf8 } from 'node:buffer'
import type { Bytes } from '../../base/bytes'
import { HEADER_BYTES, Version } from '../format'
import { Fault } from './fault'
import type { Input } from './input'

const OTHER_FORMATS: [start: RegExp, name: string][] = [
  [/^(#TS:\d+\r\n)?\*\d+\r\n\$/, 'a log of Redis commands (an append-only file)'],
  [/^file \S+ seq \d/, 'the manifest of an append-only folder, whose snapshot ends in .base.rdb'],
  [/^version https:\/\/git-lfs/, 'a Git LFS pointer, which stands in for the real file'],
  [/^(PK[^ -~]{2}|7z\xbc\xaf|Rar!|.{257}ustar)/s, 'an archive, which has to be unpacked first'],
  [/^(BZh\d|\xfd7zXZ|\(\xb5\/\xfd|."M[^ -~])/s, 'a file compressed with something other than gzip'],
  [/^SQLite format 3/, 'an SQLite database'],
  [/^%PDF-/, 'a PDF document'],
  [/^(\x89PNG|\xff\xd8\xff|GIF8)/, 'an image'],
  [/^\s*(\{\s*["}]|\[\s*[[\]{"\d])/, 'JSON'],
  [/^\s*<[!?a-z]/i, 'HTML or XML'],
]

export interface Header {
  /** Such as "RDB 12" or "Valkey 80". */
  format: string
  /** Of a newer file, the newest that is known. */
  version: number
  newer: Fault | undefined
}

export function readHeader(input: Input): Header {
  const start = input.peek()
  const header = start.excerpt(HEADER_BYTES)
  if (header === '') throw new Fault('foreign', 'it is empty')
  if (header.length < HEADER_BYTES && ['REDIS0000', 'VALKEY080'].some((whole) => startsLike(header, whole)))
    throw new Fault('truncated', 'it ends inside its header')
  const [, redis, valkey] = /^(?:REDIS(\d{4})|VALKEY(\d{3}))$/.exec(header) ?? []
  const version = Number(redis ?? valkey)
  const [oldest, newest] = redis ? [1, Version.redis88] : [Version.valkey9, Version.valkey9]
  if (!(version >= oldest)) throw new Fault('foreign', describeForeign(start))
  input.fixed(HEADER_BYTES)
  const [maker, release] = redis ? ['RDB', 'Redis 8.8'] : ['Valkey', 'Valkey 9.1']
  const whyNewer = `it is in ${maker} format ${version}, and the newest known is ${newest} (${release})`
  return {
    format: `${maker} ${version}`,
    version: Math.min(version, newest),
    newer: version > newest ? new Fault('newer', whyNewer) : undefined,
  }
}

function startsLike(text: string, header: string): boolean {
  return header.replaceAll(/\d/g, '0').startsWith(text.replaceAll(/\d/g, '0'))
}

function describeForeign(start: Bytes): string {
  const text = start.toString()
  const known = OTHER_FORMATS.find(([pattern]) => pattern.test(text))
  if (known) return `it looks like ${known[1]}`
  const [line = ''] = start.view().toString().split(/\r?\n/, 1)
  const isText = isUtf8(start.view().subarray(0, Buffer.byteLength(line))) && !/[^\P{Cc}\t]/u.test(line)
  const opening = isText
    ? `it looks like text, starting ${JSON.stringify(line.slice(0, 40))}`
    : `it starts with the bytes ${start
        .view()
        .toString('hex', 0, HEADER_BYTES)
        .replaceAll(/\B(?=(..)+$)/g, ' ')}`
  return `${opening}, where a snapshot starts with REDIS or VALKEY and a version`
}
