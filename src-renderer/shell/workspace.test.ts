import { createPinia, setActivePinia } from 'pinia'
import { beforeEach, expect, test, vi } from 'vitest'
import { nextTick } from 'vue'
import { useLiveRefresh, useWorkspace } from './workspace'

beforeEach(() => void setActivePinia(createPinia()))

test('choosing another database closes the open key', () => {
  const workspace = useWorkspace()
  workspace.showKey(Uint8Array.of(1))
  workspace.selectDatabase(0)
  expect(workspace.openKey).toEqual({ source: 'local', db: 0, key: Uint8Array.of(1) })
  workspace.selectDatabase(5)
  expect(workspace.openKey).toBeNull()
})

test('changes during a pause cause one refresh, when it ends', async () => {
  const workspace = useWorkspace()
  const refresh = vi.fn()
  const onChange = useLiveRefresh(refresh)
  workspace.paused = true
  onChange()
  onChange()
  await nextTick()
  expect(refresh).not.toHaveBeenCalled()
  workspace.paused = false
  await nextTick()
  expect(refresh).toHaveBeenCalledOnce()
})
