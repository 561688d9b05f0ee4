import { t, tn } from '../../language'
import type { CodecProblem, Decoded, Format, Layer } from '../../src-main/api/values'
import { formatSize } from '../ui/format'
import type { ShownValue } from './shown-value'

export const formatNames: Record<Format, string> = {
  text: t('Text'),
  json: 'JSON',
  hex: t('Hex'),
  msgpack: 'MessagePack',
  cbor: 'CBOR',
  php: 'PHP',
  pickle: 'Pickle',
  protobuf: 'Protobuf',
  image: t('Image'),
}

export const layerNames: Record<Layer, string> = {
  base64: 'Base64',
  gzip: 'gzip',
  zlib: 'zlib',
  deflate: t('Raw deflate'),
  brotli: 'Brotli',
  zstd: 'zstd',
  lz4: 'LZ4',
  snappy: 'Snappy',
}

/** `text` is what was typed as `format`, for a problem that lies in it. */
export function describeProblem(problem: CodecProblem, format: Format = 'text', text = ''): string {
  const name = formatNames[format]
  switch (problem.kind) {
    case 'malformed':
      if (problem.step === 'image')
        return t('This value is not a PNG, JPEG, GIF, WebP, AVIF, BMP or ICO image.')
      return t('This value is not valid {name}.', { name: { ...formatNames, ...layerNames }[problem.step] })
    case 'too-large':
      return t('Unpacked, this value is larger than {size}, the most that is decoded.', {
        size: formatSize(problem.limit),
      })
    case 'too-deep':
      return t('This value nests deeper than {limit} levels, the most that is decoded.', {
        limit: problem.limit,
      })
    case 'too-costly':
      return t('This value would take too much time or memory to decode.')
    case 'unfit':
      return t('{name} cannot hold {what}. Nothing was written.', { name, what: problem.what })
    case 'syntax': {
      if (problem.at === undefined)
        return t('The text is not valid as {name}. Nothing was written.', { name })
      const lines = text.slice(0, problem.at).split('\n')
      const where = { name, line: lines.length, column: lines.at(-1)!.length + 1 }
      return t('The text is not valid as {name} at line {line}, column {column}. Nothing was written.', where)
    }
  }
}

/** Nobody expects to type over an image, so that needs no reason. */
export function describeLock({ lock, format }: Decoded): string | null {
  if (lock === null || format === 'image') return null
  const name = formatNames[format]
  return lock === 'format'
    ? t('Read-only: {name} cannot be written back exactly. Edit it as Hex.', { name })
    : t('Read-only: saving this value as {name} would change bytes that you did not edit. Edit it as Hex.', {
        name,
      })
}

export function describeSize({ part, decoded }: ShownValue): string {
  const size = formatSize(decoded.payloadLength)
  return decoded.layers.length === 0
    ? tn(part.length, '{count} byte', '{count} bytes')
    : tn(part.length, '{count} byte, {size} unpacked', '{count} bytes, {size} unpacked', { size })
}

export function hintFor({ format, lock }: Decoded): string {
  if (lock) return ''
  if (format === 'text') return t('\\xfe stands for one byte')
  if (format === 'hex') return t('Two digits for each byte')
  if (format === 'json') return t('Saving keeps the stored spacing')
  return t("1.0 is a float, h'00ff' is bytes")
}
