import fc from 'fast-check'
import { expect, test } from 'vitest'
import { Bytes } from '../../base/bytes'
import { Heap } from '../../memory/heap'
import { StreamId, toUint64, UINT64_MAX } from './id'
import { Stream } from './stream'

const DEFAULT_LIMITS = { 'stream-node-max-bytes': 4096, 'stream-node-max-entries': 100 }

const part = fc.oneof(fc.bigInt(0n, 9n), fc.bigInt(2n ** 53n - 2n, 2n ** 53n + 2n), fc.bigInt(0n, UINT64_MAX))
/** An ID as one 128-bit number, which is how the models order them. */
const wideId = fc.tuple(part, part).map(([ms, sequence]) => (ms << 64n) + sequence)
const idOf = (wide) => new StreamId(toUint64(wide >> 64n), toUint64(wide))
const ascending = (a, b) => (a < b ? -1 : 1)
const text = fc.oneof(fc.constantFrom('a', 'b', '7', '-0'), fc.string(), fc.bigInt().map(String))
const fields = fc.array(fc.tuple(fc.constantFrom('f', '1'), text), { minLength: 1, maxLength: 2 })
const plainEntry = (entry) => [String(entry.id), entry.fields.map(String)]

/** Checks a stream and a copy of it, then that releasing both frees every byte. */
function checkWithCopy(heap, stream, check) {
  const copy = new Stream(heap, 1, 1)
  copy.copyFrom(stream)
  for (const each of [stream, copy]) {
    check(each)
    each.release()
    expect(each.byteSize).toBe(0)
  }
  expect(heap.allocatedBytes).toBe(0)
}

test('entries read back as from an array, whatever is added, deleted and trimmed', () => {
  const entry = fc.record({ id: wideId, fields, then: fc.nat(11), pick: fc.nat(30) })
  const entries = fc.uniqueArray(entry, { selector: ({ id }) => id, maxLength: 60, size: 'max' })
  const limits = fc.record({ 'stream-node-max-bytes': fc.nat(400), 'stream-node-max-entries': fc.nat(8) })
  fc.assert(
    fc.property(entries, limits, wideId, wideId, (entries, limits, from, to) => {
      const heap = new Heap()
      const stream = new Stream(heap, 1, 1)
      const trim = (threshold) => stream.log.trim({ threshold, approximate: false, limit: Infinity })
      let model: typeof entries = []
      for (const entry of entries.toSorted((a, b) => ascending(a.id, b.id))) {
        stream.add(idOf(entry.id), entry.fields.flat().map(Bytes.of), limits)
        model.push(entry)
        const picked = model[entry.pick % model.length]!.id
        if (entry.then < 3) {
          expect([stream.delete(idOf(picked)), stream.delete(idOf(picked))]).toEqual([true, false])
          model = model.filter(({ id }) => id !== picked)
        } else if (entry.then === 3) {
          expect(trim(entry.pick)).toBe(model.splice(0, model.length - entry.pick).length)
        } else if (entry.then === 4) {
          trim(idOf(picked))
          model = model.filter(({ id }) => id >= picked)
        }
      }

      const plain = (list) => list.map(({ id, fields }) => [String(idOf(id)), fields.flat()])
      const within = plain(model.filter(({ id }) => id >= from && id <= to))
      expect(stream.byteSize).toBe(heap.allocatedBytes)
      checkWithCopy(heap, stream, ({ log }) => {
        expect([log.length, log.firstId]).toEqual([model.length, idOf(model[0]?.id ?? 0n)])
        expect([...log.range()].map(plainEntry)).toEqual(plain(model))
        expect([...log.range(idOf(from), idOf(to))].map(plainEntry)).toEqual(within)
        expect([...log.reverseRange(idOf(from), idOf(to))].map(plainEntry)).toEqual(within.toReversed())
      })
    }),
  )
})

test('pending entries keep their order by ID, by owner and by turn', () => {
  const change = fc.record({
    action: fc.constantFrom('assign', 'assign', 'assign', 'release', 'acknowledge', 'remove consumer'),
    ms: fc.nat(12),
    name: fc.constantFrom('ann', 'bo'),
    time: fc.nat(3),
    deliveries: part.map(toUint64),
  })
  fc.assert(
    fc.property(fc.array(change, { maxLength: 60, size: 'max' }), (changes) => {
      const heap = new Heap()
      const stream = new Stream(heap, 1, 1)
      const group = stream.addGroup('g', StreamId.min, 0)
      let model: { ms; name; time; deliveries }[] = []
      for (const { action, ms, name, time, deliveries } of changes) {
        const id = new StreamId(ms, 0)
        const consumer = group.consumer(name) ?? group.addConsumer(name, 0)
        model = model.filter((each) => (action === 'remove consumer' ? each.name !== name : each.ms !== ms))
        if (action === 'remove consumer') group.removeConsumer(consumer)
        else if (action === 'acknowledge') group.removePending(id)
        else {
          const [owner, deliveredAt] = action === 'assign' ? [consumer, time] : [undefined, 0]
          group.setPending({ id, owner, deliveredAt, deliveries })
          model.push({ ms, name: owner?.name, time: deliveredAt, deliveries })
        }
      }

      const plain = (list) =>
        [...list].map(({ id, owner, deliveredAt: time, deliveries }) => ({
          ms: id.ms,
          name: owner?.name,
          time,
          deliveries,
        }))
      const byId = model.toSorted((a, b) => a.ms - b.ms)
      const turnOf = ({ name, time }) => (name ? time : -1)
      checkWithCopy(heap, stream, ({ groups: [group] }) => {
        expect(plain(group.pending())).toEqual(byId)
        expect(plain(group.pendingByTurn())).toEqual(model.toSorted((a, b) => turnOf(a) - turnOf(b)))
        expect(group.releasedCount).toBe(model.filter(({ name }) => !name).length)
        for (const consumer of group.consumers) {
          expect(plain(group.pending(undefined, undefined, consumer))).toEqual(
            byId.filter(({ name }) => name === consumer.name),
          )
        }
      })
    }),
  )
})

test('each producer keeps its newest tokens', () => {
  const uses = fc.array(fc.tuple(fc.constantFrom('p', 'q'), text), { maxLength: 40, size: 'max' })
  fc.assert(
    fc.property(uses, fc.integer({ min: 1, max: 12 }), (uses, maxTokens) => {
      const heap = new Heap()
      const stream = new Stream(heap, 100, maxTokens)
      const model = { p: [] as string[][], q: [] as string[][] }
      for (const [index, [producer, token]] of uses.entries()) {
        const known = model[producer].find(([each]) => each === token)
        expect(stream.producers.find(producer, Bytes.of(token))?.toString()).toBe(known?.[1])
        if (known) continue
        stream.producers.remember(producer, Bytes.of(token), new StreamId(index, 0))
        model[producer] = [...model[producer], [token, `${index}-0`]].slice(-maxTokens)
      }
      checkWithCopy(heap, stream, ({ producers }) => {
        const tokensOf = (producer) => [...producers.tokensOf(producer)].map((pair) => pair.map(String))
        expect({ p: tokensOf('p'), q: tokensOf('q') }).toEqual(model)
        expect(producers.tokenCount).toBe(model.p.length + model.q.length)
      })
    }),
  )
})

test('a node has the bytes that Redis 8.8 dumps for the same entries', () => {
  const stream = new Stream(new Heap(), 1, 1)
  const add = (ms, sequence, ...words) =>
    stream.add(new StreamId(ms, sequence), words.map(Bytes.of), DEFAULT_LIMITS)
  add(5, 9, 'f', 'a', '7', '300')
  add(6, 0, 'f', 'b', '7', 'c')
  add(UINT64_MAX, 1, 'other', '-1')
  stream.delete(new StreamId(6, 0))
  expect([...stream.log.nodes()].map(({ listpack }) => listpack.bytes.view().toString('hex'))).toEqual([
    '47000000190002010101020181660207010001020100010001816102c12c02050103010101dff70281620281630205010001dffa02dff8020101856f7468657206dfff020601ff',
  ])
})
