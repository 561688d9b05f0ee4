import { computed, shallowRef, type Ref } from 'vue'
import type { ClockStatus } from '../../src-main/api/time'
import { useNow } from '../ui/now'
import { useWorkspace } from './workspace'

// What countdowns and dates go by: the store's clock, which can be frozen or moved. In a snapshot, time stands still.
// A server's times to live run down in real time.

type Setting = Pick<ClockStatus, 'mode' | 'now' | 'lead'>

/** Not reactive, so that a moment which was noted stays as it was when the clock jumps. */
let setting: Setting = { mode: 'real', now: 0, lead: 0 }
const watchedSetting = shallowRef(setting)

function timeBy({ mode, now, lead }: Setting, realTime: number): number {
  return mode === 'frozen' ? now : realTime + lead
}

export function followStoreClock(status: Setting): void {
  watchedSetting.value = setting = status
}

export function sourceTime(): number {
  const { kind } = useWorkspace()
  if (kind === 'snapshot') return 0
  return kind === 'server' ? Date.now() : timeBy(setting, Date.now())
}

/** The local store's time, whichever source is shown. */
export function useStoreTime(): Readonly<Ref<number>> {
  const now = useNow()
  return computed(() => timeBy(watchedSetting.value, now.value))
}

/** What "now" means in a date that the user types or reads. */
export function usePresent(): Readonly<Ref<number>> {
  const workspace = useWorkspace()
  const [realTime, storeTime] = [useNow(), useStoreTime()]
  return computed(() => (workspace.kind === 'server' ? realTime.value : storeTime.value))
}

export function useSourceTime(): Readonly<Ref<number>> {
  const workspace = useWorkspace()
  const now = usePresent()
  return computed(() => (workspace.kind === 'snapshot' ? 0 : now.value))
}
