import { ref, watch, type Ref } from 'vue'
import { call } from '../api/client'
import { useWorkspace } from '../shell/workspace'
import { useOpenKey } from './open-key'

/** Why a server cannot run a command, or null. A refusal is known only once met, so it is asked anew with the key. */
export function useLacking(command: string): Readonly<Ref<string | null>> {
  const workspace = useWorkspace()
  const open = useOpenKey()
  const reason = ref<string | null>(null)
  async function ask(): Promise<void> {
    if (workspace.kind !== 'server') return
    const result = await call('source.lacks', { source: workspace.database.source, command })
    if (result.ok) reason.value = result.value
  }
  watch(() => open.revision, ask, { immediate: true })
  return reason
}
