import type { Decoded, Format, Layer } from '../../src-main/api/values'

const extensions: Partial<Record<Format | Layer, string>> = {
  text: 'txt',
  json: 'json',
  msgpack: 'msgpack',
  cbor: 'cbor',
  pickle: 'pickle',
  base64: 'txt',
  gzip: 'gz',
  brotli: 'br',
  zstd: 'zst',
  lz4: 'lz4',
}

/** The file holds the bytes as they are stored, so the outermost layer names it. */
export function fileNameFor(name: string, { layers, format, text }: Decoded): string {
  const outermost = layers[0] ?? format
  const extension = outermost === 'image' ? /^data:image\/(\w+);/.exec(text)?.[1] : extensions[outermost]
  const stem = name
    .match(/[\p{L}\p{N}]+/gu)
    ?.join('-')
    .slice(0, 50)
  return `${stem ?? 'value'}.${extension ?? 'bin'}`
}
