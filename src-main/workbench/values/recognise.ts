import type { Format } from '../../api/values'
import { cbor } from './formats/cbor'
import { isPlainText, Named, Pairs, type Datum } from './formats/datum'
import { imageTypeOf } from './formats/image'
import { isJson } from './formats/json'
import { msgpack } from './formats/msgpack'
import { php } from './formats/php'
import { pickle } from './formats/pickle'
import { protobuf } from './formats/protobuf'
import { attempt } from './problem'

const selfDescribedCbor = '\xd9\xd9\xf7'
/** Chance alone makes a few bytes valid in these formats, but it seldom spells words or runs long. */
const convincing = { letters: 4, bytes: 8, items: 24, names: 3, fields: 4, lastField: 200n }

/** The format that the bytes plainly have. Being valid is not enough: `7` is JSON, MessagePack and CBOR. */
export function recognise(bytes: Buffer): Format | undefined {
  const head = bytes.toString('latin1', 0, 256)
  const reads = (read: (bytes: Buffer) => unknown): boolean => attempt(() => read(bytes)) !== undefined
  if (imageTypeOf(bytes)) return 'image'
  if (/^\s*[[{]/.test(head) && isJson(bytes)) return 'json'
  if (/^(a:\d+:\{|[OCEs]:\d+:")/.test(head) && reads(php.read)) return 'php'
  // eslint-disable-next-line no-control-regex -- The protocol's number is a byte.
  if (/^(\x80[\x02-\x05]|\([dl]p\d\n|[\]}]q[\0\x01]|ccopy_reg\n)/.test(head) && reads(pickle.read))
    return 'pickle'
  if (isPlainText(bytes)) return undefined
  if (head.startsWith(selfDescribedCbor) && reads(cbor.read)) return 'cbor'
  if (
    isLikelyDocument(
      attempt(() => msgpack.read(bytes)),
      bytes,
    )
  )
    return 'msgpack'
  if (
    isLikelyDocument(
      attempt(() => cbor.read(bytes)),
      bytes,
    )
  )
    return 'cbor'
  if (bytes.length >= convincing.bytes && isLikelyMessage(attempt(() => protobuf.read(bytes))))
    return 'protobuf'
  return undefined
}

/** Text with a few other bytes still reads best as text. */
export function plainFormatOf(bytes: Buffer): Format {
  const sample = bytes.toString('utf8', 0, 4096)
  const unprintable = sample.match(/[^\P{Cc}\t\n\r]|\ufffd/gu)?.length ?? 0
  return 4 * unprintable <= sample.length ? 'text' : 'hex'
}

function isLikelyDocument(datum: Datum | undefined, bytes: Buffer): boolean {
  if (datum instanceof Pairs) {
    const names = datum.entries.filter(
      ([key]) => typeof key === 'string' && /^[\p{L}_$@]/u.test(key) && isWords(key),
    )
    if (names.length > 0 && names.length >= Math.min(datum.entries.length, convincing.names)) return true
  } else if (!Array.isArray(datum)) return false
  const isLongAndEven =
    Array.isArray(datum) &&
    datum.length >= convincing.items &&
    datum.every((item) => typeof item === typeof datum[0])
  return isLongAndEven || (bytes.length >= convincing.bytes && hasWords(datum))
}

/** Encoders write fields in the order of their numbers, and schemas number them from 1. */
function isLikelyMessage(message: Datum | undefined): boolean {
  if (!(message instanceof Pairs)) return false
  const fields = message.entries.map(([field]) => field as bigint)
  const isOrdered = fields.every((field, nth) => field >= (fields[nth - 1] ?? 0n))
  if (!isOrdered || fields[0]! > 3n || fields.at(-1)! > convincing.lastField) return false
  const distinct = new Set(fields).size
  return hasWords(message) || (distinct >= convincing.fields && fields.at(-1)! <= distinct + 1)
}

function hasWords(datum: Datum): boolean {
  if (typeof datum === 'string')
    return datum.length >= convincing.letters && /[\p{L}\d]{3}/u.test(datum) && isWords(datum)
  if (datum instanceof Pairs) return datum.entries.some(hasWords)
  if (datum instanceof Named) return hasWords(datum.parts)
  return Array.isArray(datum) && datum.some(hasWords)
}

function isWords(text: string): boolean {
  return isPlainText(Buffer.from(text))
}
