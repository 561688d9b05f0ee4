import { t } from '../../language'
import { call } from '../api/client'
import type { Form } from '../editors/shared/editor'

const milliseconds = new Intl.NumberFormat('en-US', { maximumFractionDigits: 3 })

/** `10 ms`, `0.25 ms` */
export function formatMicroseconds(microseconds: number): string {
  return t('{count} ms', { count: milliseconds.format(microseconds / 1000) })
}

export function describeThresholds(thresholds: string[]): string {
  if (thresholds.length === 0) return t('The server does not tell its threshold.')
  if (thresholds.length > 1) return t('The nodes have different thresholds.')
  const microseconds = Number(thresholds[0])
  if (microseconds < 0) return t('The slow log is off.')
  if (microseconds === 0) return t('Every command is logged.')
  return t('Commands that take {time} or longer are logged.', { time: formatMicroseconds(microseconds) })
}

/** `seen` gives the setting as the window shows it now. */
export function thresholdForm(seen: () => string, reload: () => Promise<void>): Form {
  let told = seen()
  return {
    title: t('Slow log threshold'),
    subject: 'slowlog-log-slower-than',
    fields: [
      {
        label: t('Milliseconds'),
        initial: Number(told) < 0 ? '' : String(Number(told) / 1000),
        placeholder: t('Empty turns the log off'),
      },
    ],
    action: t('Save'),
    async submit(typed) {
      const text = typed.trim()
      if (!/^(\d{1,9}(\.\d{1,3})?)?$/.test(text)) {
        const message = t('Write milliseconds, such as 10 or 0.5. With 0, every command is logged.')
        return { ok: false, error: { code: 'invalid', message } }
      }
      const microseconds = text === '' ? -1 : Math.round(Number(text) * 1000)
      const result = await call('slowLog.setThreshold', { seen: told, microseconds })
      await reload()
      // After a conflict, the user has been told of the other value.
      told = seen()
      return result
    },
  }
}
