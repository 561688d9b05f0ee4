import { computed, type Ref } from 'vue'
import { useNow } from '../ui/now'
import { useWorkspace } from './workspace'

// What countdowns go by. In a snapshot, time stands still.

export function sourceTime(): number {
  return useWorkspace().isSnapshot ? 0 : Date.now()
}

export function useSourceTime(): Readonly<Ref<number>> {
  const workspace = useWorkspace()
  const now = useNow()
  return computed(() => (workspace.isSnapshot ? 0 : now.value))
}
