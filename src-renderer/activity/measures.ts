import { t } from '../../language'
import type { Reading } from '../../src-main/api/activity'
import { formatShare } from '../memory/sized-keys'
import { formatCount, formatShortCount, formatSize, formatTime } from '../ui/format'

export interface Measure {
  id: Exclude<keyof Reading, 'time'>
  title: string
  format: (value: number) => string
  /** For the axis, where there is little room. */
  formatShort: (value: number) => string
  /** The top of a chart whose highest value is `peak`. It and its half are round numbers. */
  ceiling: (peak: number) => number
}

const formatWhole = (value: number): string => formatCount(Math.round(value))

function roundCeiling(peak: number): number {
  const power = 10 ** Math.floor(Math.log10(Math.max(peak, 1)))
  return [2, 4, 6, 8, 10].map((step) => step * power).find((top) => top >= peak)!
}

const counting = { format: formatWhole, formatShort: formatShortCount, ceiling: roundCeiling }

export const measures: Measure[] = [
  { id: 'commandsPerSecond', title: t('Commands a second'), ...counting },
  {
    id: 'hitRate',
    title: t('Hit rate'),
    format: formatShare,
    formatShort: (share) => `${share * 100}%`,
    ceiling: () => 1,
  },
  {
    id: 'memoryBytes',
    title: t('Memory'),
    format: formatSize,
    formatShort: formatSize,
    ceiling: (peak) => 2 ** Math.ceil(Math.log2(Math.max(peak, 1024))),
  },
  { id: 'clients', title: t('Clients'), ...counting },
]

export function formatReading({ id, format }: Measure, reading: Reading | undefined): string {
  const value = reading?.[id] ?? null
  return value === null ? '–' : format(value)
}

/** `14:05:07` */
export function formatTimeOfDay(time: number): string {
  return formatTime(time)?.split(' ')[1] ?? ''
}
