import { shallowReactive } from 'vue'
import { t, tn } from '../../language'
import type { PrintedReply } from '../../src-main/api/console'
import { formatSize } from '../ui/format'

const mostEntries = 1000
const mostCharacters = 400_000
const longestCommand = 4000

interface Entry {
  id: number
  /** A note is the console's own remark. */
  kind: 'command' | 'reply' | 'error' | 'note'
  text: string
  prompt?: string
}

/** What the console has shown. The oldest entries go first. */
export class Scrollback {
  readonly state = shallowReactive({ entries: [] as Entry[], dropped: 0 })
  private lastId = 0

  add(kind: Entry['kind'], text: string, prompt?: string): void {
    const entries = [...this.state.entries, { id: ++this.lastId, kind, text, prompt }]
    let room = mostCharacters
    const tooLong = entries.findLastIndex((entry) => (room -= entry.text.length) < 0) + 1
    const excess = Math.max(tooLong, entries.length - mostEntries)
    this.state.entries = entries.slice(excess)
    this.state.dropped += excess
  }

  addCommand(prompt: string, shown: string): void {
    this.add('command', shown.length > longestCommand ? `${shown.slice(0, longestCommand)}…` : shown, prompt)
  }

  addReply({ text, isError, omitted: { elements, bytes } }: PrintedReply): void {
    this.add(isError ? 'error' : 'reply', text)
    if (bytes > 0) this.add('note', t('Cut short: {size} more of a string.', { size: formatSize(bytes) }))
    if (elements > 0)
      this.add('note', tn(elements, 'Cut short: {count} more element.', 'Cut short: {count} more elements.'))
  }

  clear(): void {
    this.state.entries = []
    this.state.dropped = 0
  }
}
