import { useMessage } from 'naive-ui'
import { t } from '../../language'

/** Gives a function that copies `text` and says so. */
export function useCopy(): (text: string) => Promise<void> {
  const message = useMessage()
  return async (text) => {
    try {
      await navigator.clipboard.writeText(text)
      message.success(t('Copied'))
    } catch {
      message.warning(t('The clipboard is not available to this page. Select the text and copy it by hand.'))
    }
  }
}
