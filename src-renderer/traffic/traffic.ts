import { computed, onActivated, onDeactivated, onScopeDispose, ref, shallowReactive, watch } from 'vue'
import type { Input } from '../../src-main/api'
import type { Result } from '../../src-main/api/method'
import type { FeedName, TrafficPage } from '../../src-main/api/traffic'
import { call } from '../api/client'
import { onEvent, whenConnected } from '../api/subscriptions'
import { useLayout } from '../shell/layout'
import { useWorkspace } from '../shell/workspace'
import { textToBytes } from '../ui/bytes'
import { usePagedRows, type PagedRows } from '../ui/list/paged-rows'

interface Controls {
  filter: string
  /** Names and patterns, with spaces between them. */
  channels: string
  isPaused: boolean
  /** The list stays at its newest row. */
  isFollowing: boolean
  skipped: number
  problem: string
  /** Why the server would not be listened to. */
  refusal: string
}

export interface Traffic<Row> {
  source: string
  isCostly: boolean
  state: Controls
  rows: PagedRows<Row>
  clear: () => Promise<void>
}

/** A panel's feed. It listens behind the dock's other panels too, but not while it is paused or the dock is hidden. */
export function useTraffic<Row extends { id: number }>(
  feed: FeedName,
  fetchPage: (input: Input<'monitor.rows'>) => Promise<Result<TrafficPage<Row>>>,
): Traffic<Row> {
  const layout = useLayout()
  const { kind, database } = useWorkspace()
  const { source } = database
  // MONITOR slows a server down, so there it runs only from when the user says so until the dock is hidden.
  const isCostly = feed === 'commands' && kind === 'server'
  const state = shallowReactive<Controls>({
    filter: '',
    channels: '',
    isPaused: isCostly,
    isFollowing: true,
    skipped: 0,
    problem: '',
    refusal: '',
  })
  const isShown = ref(true)
  const listens = computed(() => !state.isPaused && layout.isDockOpen)

  const rows = usePagedRows<Row>({
    async fetch(range, first) {
      const anchor = first && !state.isFollowing ? { id: first.row.id, index: first.index } : null
      const result = await fetchPage({ source, range, anchor })
      if (result.ok) state.skipped = result.value.skipped
      return result
    },
    idOf: ({ id }) => String(id),
  })

  async function listen(): Promise<void> {
    if (listens.value) state.refusal = ''
    else state.isPaused ||= isCostly
    const result = await call('traffic.listen', { source, feed, listens: listens.value })
    if (result.ok || result.error.code === 'unavailable') return
    state.refusal = result.error.message
    state.isPaused = true
  }

  async function filter(): Promise<void> {
    const terms = wordsIn(state.filter)
    const result = await call('traffic.filter', { source, feed, terms, channels: wordsIn(state.channels) })
    state.problem = result.ok || result.error.code === 'unavailable' ? '' : result.error.message
  }

  async function startOver(change: Promise<unknown>): Promise<void> {
    await change
    state.isFollowing = true
    await rows.reset()
  }

  whenConnected(() => {
    void startOver(filter())
    void listen()
  })
  watch([() => state.filter, () => state.channels], () => startOver(filter()))
  watch(listens, listen)
  onEvent('traffic.changed', (changed) => {
    if (changed.feed === feed && changed.source === source && isShown.value) void rows.reloadQuietly()
  })
  onActivated(() => {
    isShown.value = true
    void rows.reloadQuietly()
  })
  onDeactivated(() => (isShown.value = false))
  onScopeDispose(() => void call('traffic.listen', { source, feed, listens: false }))

  return { source, isCostly, state, rows, clear: () => startOver(call('traffic.clear', { source, feed })) }
}

function wordsIn(text: string): Uint8Array[] {
  return text.split(' ').filter(Boolean).map(textToBytes)
}
