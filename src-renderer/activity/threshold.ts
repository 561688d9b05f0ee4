import { t } from '../../language'

/** `10 ms`, `0.25 ms`, or for a column `10.000 ms` */
export function formatMicroseconds(microseconds: number, minimumFractionDigits = 0): string {
  return t('{count} ms', { count: (microseconds / 1000).toLocaleString('en-US', { minimumFractionDigits }) })
}

export function describeThresholds(thresholds: string[]): string {
  if (thresholds.length === 0) return t('The server does not tell its threshold.')
  if (thresholds.length > 1) return t('The nodes have different thresholds.')
  const microseconds = Number(thresholds[0])
  if (microseconds < 0) return t('The slow log is off.')
  if (microseconds === 0) return t('Every command is logged.')
  return t('Commands that take {time} or longer are logged.', { time: formatMicroseconds(microseconds) })
}
