import { ref, shallowRef, type Ref, type ShallowRef } from 'vue'
import type { Failure, Result } from '../../../src-main/api/method'
import { useEditor } from './editor'

interface Submission {
  saving: Readonly<Ref<boolean>>
  failure: ShallowRef<Failure | null>
  /** True if the write was made. Does nothing while another is on its way. */
  submit: (write: () => Promise<Result<unknown>>) => Promise<boolean>
}

export function useSubmission(): Submission {
  const editor = useEditor()
  const saving = ref(false)
  const failure = shallowRef<Failure | null>(null)

  async function submit(write: () => Promise<Result<unknown>>): Promise<boolean> {
    if (saving.value) return false
    saving.value = true
    const result = await write()
    saving.value = false
    failure.value = result.ok || result.error.code === 'cancelled' ? null : result.error
    editor.refresh()
    return result.ok
  }

  return { saving, failure, submit }
}
