import { shallowReactive } from 'vue'
import type { DatabaseRef } from '../../src-main/api/common'
import type { Completion } from '../../src-main/api/console'
import { call } from '../api/client'

/** Beyond this, the text is a pasted script, and is not sent again with each keystroke. */
const longestText = 100_000
const nothing = { hint: '', from: 0, completions: [] as Completion[] }

/** The hint and the completions for the text before the caret. */
export class Suggester {
  /** `text` is what they are for. */
  readonly state = shallowReactive({ ...nothing, text: '' })
  private latest: object | undefined

  /** Resolves to false if a later call has taken over. Key names are looked for only `withKeys`. */
  async update(database: DatabaseRef, text: string, withKeys: boolean): Promise<boolean> {
    const input = (this.latest = { ...database, text })
    const result =
      text !== '' && text.length <= longestText ? await call('console.suggest', input) : undefined
    if (this.latest !== input) return false
    Object.assign(this.state, result?.ok ? result.value : nothing, { text })
    if (!withKeys || !result?.ok || !result.value.takesKey) return true
    const keys = await call('console.completeKey', input)
    if (this.latest !== input) return false
    if (keys.ok) this.state.completions = [...result.value.completions, ...keys.value]
    return true
  }
}
