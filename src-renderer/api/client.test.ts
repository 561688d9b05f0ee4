import { expect, test, vi } from 'vitest'
import { effectScope, nextTick } from 'vue'
import { call, on } from './client'
import { whenConnected } from './subscriptions'
import { connectToStandIn } from './testing/stand-in'

test('bytes cross as bytes, and undefined fields are left out', async () => {
  connectToStandIn((name, input) => ({ ok: true, value: { name, input } }))
  expect(await call('echo', { key: Uint8Array.of(0xfe), filter: undefined })).toStrictEqual({
    ok: true,
    value: { name: 'echo', input: { key: Uint8Array.of(0xfe) } },
  })
})

test('calls that are pending when the link drops, or made while it is down, are unavailable', async () => {
  const { setLink } = connectToStandIn(() => new Promise(() => {}))
  const pending = call('store.status', {})
  await nextTick()
  setLink('lost')
  expect(await pending).toMatchObject({ error: { code: 'unavailable' } })
  expect(await call('store.status', {})).toMatchObject({ error: { code: 'unavailable' } })
})

test('a listener hears each event once after a reconnection, until it is disposed', async () => {
  const { workbench, setLink } = connectToStandIn()
  const listener = vi.fn()
  const dispose = on('jobs.progress', listener)
  setLink('lost')
  setLink('open')
  await workbench.emit('jobs.progress', { keys: 1 })
  dispose()
  await workbench.emit('jobs.progress', { keys: 2 })
  expect(listener.mock.calls).toEqual([[{ keys: 1 }]])
})

test('features start again with each new conversation', async () => {
  const { setLink } = connectToStandIn()
  const start = vi.fn()
  const scope = effectScope()
  scope.run(() => whenConnected(start))
  for (const state of ['lost', 'open', 'open']) {
    setLink(state)
    await nextTick()
  }
  scope.stop()
  expect(start).toHaveBeenCalledTimes(3)
})
