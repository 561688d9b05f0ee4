import { t } from '../../language'
import type { Change, DetailRow, DifferingKeyRow } from '../../src-main/api/compare'

export const changeWords: Record<Change, string> = {
  changed: t('changed'),
  added: t('added'),
  removed: t('removed'),
}

export const partWords: Record<DetailRow['part'] | DifferingKeyRow['aspects'][number], string> = {
  type: t('type'),
  contents: t('contents'),
  expiry: t('expiry'),
  value: t('value'),
  field: t('field'),
  'field expiry': t('field expiry'),
  member: t('member'),
  element: t('element'),
  entry: t('entry'),
  'last ID': t('last ID'),
  group: t('group'),
  consumer: t('consumer'),
  pending: t('pending'),
}
