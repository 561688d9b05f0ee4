import { decode, encode } from '@msgpack/msgpack'
import { createBirpc } from 'birpc'
import { computed, shallowRef } from 'vue'
import { t } from '../../language'
import type {
  EventName,
  Events,
  Input,
  MethodName,
  Output,
  WindowCalls,
  WorkbenchCalls,
} from '../../src-main/api'
import type { HostBridge, LinkState, StuckScript } from '../../src-main/api/host'
import type { Failure, Result } from '../../src-main/api/method'

interface Conversation extends WorkbenchCalls {
  end(): void
}

// This module loads before the language is known.
const unavailable = (): Failure => ({
  code: 'unavailable',
  message: t('The store cannot be reached. Try again once the window has reconnected.'),
})

const events = new EventTarget()
const linkState = shallowRef<LinkState>({ state: 'connecting' })
const stuck = shallowRef<StuckScript | null>(null)
let bridge: HostBridge | undefined
let conversation: Conversation | undefined
let agreesWithoutUndo: ((reason: string) => Promise<boolean>) | undefined

/** A new object each time the link changes, even from `open` to `open`. */
export const link = computed(() => linkState.value)

/** The latest end of the store's thread. The IDs that the workbench gave before it mean nothing after. */
export const storeDeath = computed(() => ('death' in link.value ? link.value.death : undefined))

/** While there is one, calls that need the store wait for it to end. */
export const stuckScript = computed(() => stuck.value)

/** Ties the window to its host. Called once, before anything is mounted. */
export function connect(to: HostBridge): void {
  bridge = to
  to.onStuckScript((script) => (stuck.value = script))
  to.onLinkState((next) => {
    stuck.value = null
    conversation?.end()
    conversation = next.state === 'open' ? startConversation(to) : undefined
    linkState.value = { ...next }
  })
}

/** What only the host can do: file choosers and menus. */
export function host(): HostBridge {
  if (!bridge) throw new Error('The window is not connected to a host.')
  return bridge
}

/** Never rejects: while the link is down, and when it drops mid-call, the answer is `unavailable`. */
export async function call<Name extends MethodName>(
  name: Name,
  input: Input<Name>,
): Promise<Result<Output<Name>>> {
  const result = (await conversation?.call(name, input)) ?? { ok: false, error: unavailable() }
  if (result.ok || result.error.code !== 'irreversible' || !agreesWithoutUndo) return result
  if (!(await agreesWithoutUndo(result.error.message)))
    return { ok: false, error: { code: 'cancelled', message: t('Cancelled. Nothing was changed.') } }
  await call('undo.waive', { method: name })
  return call(name, input)
}

/** `ask` is told why a call could not be undone, and says whether to run it all the same. */
export function onIrreversible(ask: (reason: string) => Promise<boolean>): () => void {
  agreesWithoutUndo = ask
  return () => (agreesWithoutUndo = undefined)
}

/** Listens to the workbench until the returned function is called, across reconnections. */
export function on<Name extends EventName>(
  name: Name,
  listener: (payload: Events[Name]) => void,
): () => void {
  const relay = (event: Event): void => listener((event as CustomEvent<Events[Name]>).detail)
  events.addEventListener(name, relay)
  return () => events.removeEventListener(name, relay)
}

function startConversation(over: HostBridge): Conversation {
  let stopListening: (() => void) | undefined
  const rpc = createBirpc<WorkbenchCalls, WindowCalls>(
    { emit: (name, detail) => void events.dispatchEvent(new CustomEvent(name, { detail })) },
    {
      post: (message: Uint8Array) => over.send(message),
      on: (listener) => void (stopListening = over.onMessage(listener)),
      off: () => stopListening?.(),
      serialize: (message) => encode(message, { ignoreUndefined: true }),
      deserialize: (message: Uint8Array) => decode(message),
      // An import may take minutes; a dead link is told by the host.
      timeout: -1,
    },
  )
  return {
    async call<Name extends MethodName>(name: Name, input: Input<Name>): Promise<Result<Output<Name>>> {
      try {
        return await rpc.call(name, input)
      } catch (error) {
        return {
          ok: false,
          error: rpc.$closed ? unavailable() : { code: 'internal', message: String(error) },
        }
      }
    },
    end: () => rpc.$close(),
  }
}
