import { t } from '../../language'
import { formatTime } from '../ui/format'
import type { Column } from '../ui/grid'

export const timeColumn: Column<{ time: number }> = {
  id: 'time',
  title: t('Time'),
  width: 108,
  muted: true,
  text: ({ time }) => formatTime(time, 'ms')?.split(' ')[1] ?? '',
}
