import fc from 'fast-check'
import { expect, test } from 'vitest'
import type { Sketch } from '../../api/editors/hyperloglog'
import { bytes, createBench, numbered } from './testing/bench'

test.each([
  [0, 'sparse'],
  [200, 'sparse'],
  [20_000, 'dense'],
])('%i elements are counted as PFCOUNT would, and no byte changes', async (count, encoding) => {
  const { app, ask, fill } = createBench()
  app('PFADD k')
  fill('PFADD', numbered('e', count))
  const before = app('GET k')
  const sketch = (await ask('hyperloglog.read', {})) as Sketch
  await ask('hyperloglog.preview', { elements: [bytes('new')], sources: [] })
  expect(app('GET k')).toBe(before)
  expect(sketch).toMatchObject({ encoding, estimate: String(app('PFCOUNT k')), bytes: app('STRLEN k') })
  expect(sketch.histogram.reduce((sum, registers) => sum + registers)).toBe(16_384)
})

test('a preview tells what adding and merging come to', async () => {
  const { app, ask, fill } = createBench()
  fill('PFADD', numbered('e', 500))
  app(['PFADD', 'other', ...numbered('e', 5000).slice(300)])
  app('PEXPIRE k 5000')
  const [elements, sources] = [numbered('new', 50).map(bytes), [bytes('other')]]
  const preview = await ask('hyperloglog.preview', { elements, sources })
  await ask('hyperloglog.add', { elements })
  await ask('hyperloglog.merge', { sources })
  expect(preview).toMatchObject({
    estimate: String(app('PFCOUNT k')),
    sources: [String(app('PFCOUNT other'))],
  })
  expect(await ask('hyperloglog.preview', { elements, sources })).toMatchObject({ raised: 0 })
  expect(app('PTTL k')).toBe(5000)
})

test('only HyperLogLogs that still exist are merged', async () => {
  const { app, outcome } = createBench()
  app('PFADD k a')
  app('SET text hello')
  app('RPUSH list a')
  const merge = (name: string) => outcome('hyperloglog.merge', { sources: [bytes(name)] })
  expect([await merge('text'), await merge('list'), await merge('gone')]).toEqual([
    'invalid',
    'invalid',
    'gone',
  ])
})

test('any bytes are either counted as PFCOUNT counts them, or said not to fit', async () => {
  const { app, ask } = createBench()
  app(['PFADD', 'whole', ...numbered('e', 30)])
  const whole = app('GET whole') as string
  await fc.assert(
    fc.asyncProperty(fc.nat(whole.length), fc.uint8Array({ maxLength: 3 }), async (at, patch) => {
      fc.pre(at + patch.length <= 15 || at > 15)
      app(['SET', 'k', whole])
      app(['SETRANGE', 'k', at, Buffer.from(patch).toString('latin1')])
      const read = await ask('hyperloglog.read', {})
      const counted = app('PFCOUNT k')
      expect('misfit' in read ? 'misfit' : read.estimate).toBe(
        typeof counted === 'number' ? String(counted) : 'misfit',
      )
    }),
  )
})
