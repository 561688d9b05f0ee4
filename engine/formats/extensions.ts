import { extname } from 'node:path'

/** The first extension of each is the one to offer for a new file. */
export const DATA_FORMATS = {
  rdb: { name: 'RDB snapshot', extensions: ['rdb'] },
  jsonl: { name: 'JSON Lines', extensions: ['jsonl', 'ndjson'] },
  commands: { name: 'Redis commands', extensions: ['resp', 'redis', 'txt', 'aof'] },
} as const

export type DataFormat = keyof typeof DATA_FORMATS

export function extensionOf(path: string): string {
  return extname(path).slice(1).toLowerCase()
}

export function formatNamedBy(path: string): DataFormat | undefined {
  const formats = Object.keys(DATA_FORMATS) as DataFormat[]
  return formats.find((format) =>
    DATA_FORMATS[format].extensions.some((known) => known === extensionOf(path)),
  )
}
