import { useMessage } from 'naive-ui'

/** Gives a function that copies `text` and says so, naming it as `what`. */
export function useCopy(): (text: string, what: string) => Promise<void> {
  const message = useMessage()
  return async (text, what) => {
    try {
      await navigator.clipboard.writeText(text)
      message.success(`Copied ${what}`)
    } catch {
      message.warning('The clipboard is not available to this page. Select the text and copy it by hand.')
    }
  }
}
