import { REAL_TIME, type ClockSetting } from '../../keyspace/store-clock'

// The log's times are by the store's clock, so the log says how that is set. Redis passes over a line that starts with #.

const CLOCK_NOTE = /^#KEYGLASS-CLOCK:(frozen|offset):(-?\d{1,15})$/
export const LONGEST_CLOCK_NOTE = 64

export function formatClockNote({ frozenAt, offset }: ClockSetting): string {
  return `#KEYGLASS-CLOCK:${frozenAt === null ? `offset:${offset}` : `frozen:${frozenAt}`}`
}

/** Undefined for any other annotation. */
export function parseClockNote(line: string): ClockSetting | undefined {
  const [, kind, number] = CLOCK_NOTE.exec(line) ?? []
  if (!kind) return undefined
  if (kind === 'offset' && number === '0') return REAL_TIME
  return kind === 'frozen'
    ? { frozenAt: Number(number), offset: 0 }
    : { frozenAt: null, offset: Number(number) }
}
