import { Shapes } from '@lucide/vue'
import { useMessage } from 'naive-ui'
import { t, tn } from '../../language'
import { useAction } from '../shell/actions'
import { useWorkspace } from '../shell/workspace'
import { useSamples } from './samples'

/** Gives a function that loads the samples and says how that went. */
export function useSampleLoading(): () => Promise<void> {
  const samples = useSamples()
  const message = useMessage()
  return async () => {
    const loaded = await samples.load()
    if (loaded.ok)
      message.success(tn(loaded.value, 'Loaded {count} sample key', 'Loaded {count} sample keys'))
    else message.warning(loaded.error.message)
  }
}

export function useSampleAction(): void {
  const workspace = useWorkspace()
  useAction({
    id: 'samples.load',
    title: t('Load sample data'),
    icon: Shapes,
    when: () => workspace.database.source === 'local',
    run: useSampleLoading(),
  })
}
