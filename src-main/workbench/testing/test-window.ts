import { onTestFinished } from 'vitest'
import type { Engine } from '../../../engine'
import { createTestStore } from '../../../engine/testing/test-store'
import type { Methods } from '../../api'
import { EmbeddedSource } from '../../sources/embedded-source'
import { dispatch } from '../dispatch'
import type { Handlers } from '../handlers'
import { Jobs } from '../jobs'
import { keyHandlers } from '../keys/key-handlers'
import { treeHandlers } from '../keys/tree/tree-handlers'
import { Sources } from '../sources'
import { WindowSession } from '../window-session'

export const bytes = (text: string) => Buffer.from(text, 'latin1')
export const text = (bytes: Uint8Array) => Buffer.from(bytes).toString('latin1')
export const keyRef = (name: string) => ({ source: 'local', db: 0, key: bytes(name) })

/** A window on a fresh store. `call` is an app's command, and `ask` the window's own call. */
export function createTestWindow(
  moreHandlers?: (sources: Sources, engine: Engine) => Partial<Handlers<Methods>>,
) {
  const store = createTestStore()
  const source = new EmbeddedSource(store.engine)
  const sources = new Sources(source)
  const jobs = new Jobs()
  const handlers = {
    ...keyHandlers(sources),
    ...treeHandlers(sources, jobs),
    ...moreHandlers?.(sources, store.engine),
  }
  const events: [string, unknown][] = []
  const window = new WindowSession((name, payload) => void events.push([name, payload]))
  onTestFinished(() => window.close())

  /** Rejects with the failure. */
  async function ask(name: string, input: unknown) {
    const result = await dispatch(handlers, name, input, window)
    if (!result.ok) throw Object.assign(new Error(result.error.message), result.error)
    return result.value
  }

  return { ...store, source, sources, jobs, window, events, ask }
}
