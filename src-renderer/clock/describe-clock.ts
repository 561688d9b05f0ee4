import { computed, type Ref } from 'vue'
import { t } from '../../language'
import { useStoreTime } from '../shell/source-clock'
import { formatDuration, formatTime } from '../ui/format'
import { useNow } from '../ui/now'
import { useClock } from './clock'

interface ClockWords {
  /** What the clock reads. */
  time: string
  /** A sentence on how it stands to real time. */
  distance: string
}

export function useClockWords(): Readonly<Ref<ClockWords>> {
  const clock = useClock()
  const [storeTime, realTime] = [useStoreTime(), useNow()]
  return computed(() => ({
    time: formatTime(storeTime.value) ?? '',
    distance:
      clock.status.mode === 'real' ? t('That is real time.') : describeLead(storeTime.value - realTime.value),
  }))
}

function describeLead(lead: number): string {
  if (Math.abs(lead) < 1000) return t('That is less than a second from real time.')
  const duration = formatDuration(Math.abs(lead))
  return lead > 0
    ? t('That is {duration} ahead of real time.', { duration })
    : t('That is {duration} behind real time.', { duration })
}
