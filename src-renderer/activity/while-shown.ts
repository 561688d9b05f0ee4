import { onActivated, onDeactivated, onScopeDispose, ref, watch, type Ref } from 'vue'
import { link } from '../api/client'
import { useWorkspace } from '../shell/workspace'

/** Whether anyone can see this component, and the workbench can be reached. */
export function useIsShown(): () => boolean {
  const isActive = ref(true)
  onActivated(() => (isActive.value = true))
  onDeactivated(() => (isActive.value = false))
  const isVisible = useDocumentVisibility()
  return () => isActive.value && isVisible.value && link.value.state === 'open'
}

function useDocumentVisibility(): Ref<boolean> {
  const isVisible = ref(!document.hidden)
  const update = (): void => void (isVisible.value = !document.hidden)
  document.addEventListener('visibilitychange', update)
  onScopeDispose(() => document.removeEventListener('visibilitychange', update))
  return isVisible
}

/** Runs `refresh` whenever the component comes into view, and each second after that unless updates are paused. */
export function usePollingWhileShown(refresh: () => Promise<unknown>): void {
  const workspace = useWorkspace()
  watch(
    useIsShown(),
    (isShown, _, onCleanup) => {
      if (!isShown) return
      let timer: ReturnType<typeof setTimeout> | undefined
      let isOver = false
      async function poll(isDue: boolean): Promise<void> {
        if (isDue) await refresh()
        if (!isOver) timer = setTimeout(() => void poll(!workspace.paused), 1000)
      }
      void poll(true)
      onCleanup(() => {
        isOver = true
        clearTimeout(timer)
      })
    },
    { immediate: true },
  )
}
