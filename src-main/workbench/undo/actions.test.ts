import { expect, test } from 'vitest'
import { bytes, keyRef } from '../testing/test-window'
import { actions } from './actions'
import { createUndoDesk, job } from './testing/undo-desk'

const library = (name) =>
  `#!lua name=${name}\nredis.register_function('${name}', function() return redis.call('INCR', 'n') end)`
const FIXTURE = [
  ...[
    'SET s old EX 900',
    'SET bits abcd',
    'PFADD hll a',
    'PFADD hll2 b c',
    'RPUSH l x y x x',
    'EXPIRE l 500',
  ],
  ...['SADD set a b', 'SADD set2 b c', 'HSET h f 1 g 2', 'HEXPIRE h 600 FIELDS 1 f', 'ZADD z 1 a 2 b'],
  ...['GEOADD geo 13 38 a', 'XADD x 1-1 f 1', 'XADD x 2-1 f 2', 'XADD x 3-1 f 3', 'XGROUP CREATE x g 0'],
  ...['XREADGROUP GROUP g c COUNT 2 STREAMS x >', 'MSET dir:1 a dir:2 b new:2 c', 'EXPIRE dir:1 100'],
  ['FUNCTION', 'LOAD', library('one')],
]
const item = (text) => ({ head: bytes(text), length: text.length })
const part = (text) => ({ bytes: bytes(text), offset: 0, length: text.length })
const range = { start: 0, count: 10 }
const field = { type: { signed: false, width: 8 }, offset: 8, overflow: 'WRAP' }
const [group, position] = [bytes('g'), { longitude: 14, latitude: 39 }]
const delivery = { group, id: '1-1', consumer: bytes('c'), deliveries: '1' }
const listRows = async ({ ask }) => (await ask('list.page', { ...keyRef('l'), range })).rows
const on = (key, input = {}) => ({ ...keyRef(key), ...input })

/** For each call that writes: inputs, or ways to get one. */
const inputs: Record<keyof typeof actions, unknown[]> = {
  'key.create': [
    on('new', { content: { type: 'stream', field: bytes('f'), value: bytes('v') }, expiry: { after: 50 } }),
  ],
  'key.rename': [
    on('l', { to: bytes('other'), overwrite: false }),
    on('s', { to: bytes('h'), overwrite: true }),
  ],
  'key.duplicate': [on('h', { to: { db: 3, key: bytes('h') }, overwrite: false })],
  'key.setExpiry': [on('s', { expiry: null }), on('x', { expiry: { after: 5000 } })],
  'key.delete': ['s', 'l', 'set', 'h', 'z', 'x'].map((key) => on(key)),
  'database.flush': [{ source: 'local', db: 0 }],
  'bulk.run': [],
  'value.write': [
    on('s', { place: { kind: 'string' }, seen: part('old'), bytes: bytes('longer') }),
    on('h', { place: { kind: 'fieldValue', field: item('f') }, seen: part('1'), bytes: bytes('3') }),
    on('h', { place: { kind: 'fieldName', field: item('f') }, seen: part('f'), bytes: bytes('e') }),
    on('z', { place: { kind: 'rankedMember', member: item('a') }, seen: part('a'), bytes: bytes('c') }),
    async (desk) =>
      on('l', {
        place: { kind: 'element', ...(await listRows(desk))[2] },
        seen: part('x'),
        bytes: bytes('z'),
      }),
  ],
  'values.loadFile': [
    ({ file }) =>
      on('s', {
        job,
        file: file('v', 'filed'),
        place: { kind: 'string' },
        seen: part('old'),
        overwrite: false,
      }),
  ],
  'bitmap.flip': [on('bits', { offset: 0, to: true }), on('bits', { offset: 900, to: true })],
  'bitfield.set': [on('bits', { ...field, seen: '98', value: '7' })],
  'bitfield.increment': [on('bits', { ...field, by: '1' })],
  'hyperloglog.add': [on('hll', { elements: [bytes('q')] })],
  'hyperloglog.merge': [on('hll', { sources: [bytes('hll2')] })],
  'list.push': [on('l', { end: 'tail', value: bytes('x') })],
  'list.pop': [on('l', { end: 'head' })],
  'list.insert': [
    async (desk) => on('l', { row: (await listRows(desk))[2], side: 'before', value: bytes('i') }),
  ],
  'list.delete': [
    async (desk) => on('l', { rows: (await listRows(desk)).slice(1, 3) }),
    async (desk) => on('l', { rows: await listRows(desk) }),
  ],
  'list.trim': [
    async ({ ask }) => on('l', { trim: await ask('list.planTrim', on('l', { start: 1, stop: 2 })) }),
  ],
  'set.add': [on('set', { member: bytes('n') })],
  'set.delete': [on('set', { members: [item('a'), item('b')] })],
  'hash.add': [on('h', { field: bytes('f'), value: bytes('9'), overwrite: true })],
  'hash.delete': [on('h', { fields: [item('f')] })],
  'hash.expire': [on('h', { field: item('g'), seen: null, expiry: { after: 1000 } })],
  'zset.add': [on('z', { member: bytes('n'), score: '0.1' })],
  'zset.setScore': [on('z', { member: item('a'), seen: '1', score: '5' })],
  'zset.increment': [on('z', { member: item('a'), by: '0.1' })],
  'zset.delete': [on('z', { members: [item('a')] })],
  'geo.add': [on('geo', { member: bytes('b'), position, overwrite: false })],
  'geo.move': [
    async ({ app }) => on('geo', { member: item('a'), seen: await app('ZSCORE geo a'), position }),
  ],
  'combine.store': [
    on('set', {
      type: 'set',
      operation: 'unite',
      others: [bytes('set2')],
      target: bytes('s'),
      agreed: 'replace',
    }),
  ],
  'stream.add': [on('x', { id: '*', fields: [[bytes('f'), bytes('4')]] })],
  'stream.delete': [on('x', { ids: ['1-1', '3-1'] })],
  'stream.trim': [async ({ ask }) => on('x', await ask('stream.split', on('x', { job, cut: { keep: 1 } })))],
  'stream.addGroup': [on('x', { group: bytes('other'), from: 'end' })],
  'stream.moveGroup': [on('x', { group, seen: '2-1', from: 'start' })],
  'stream.deleteGroup': [on('x', { group, pending: 2 })],
  'stream.deleteConsumer': [on('x', { group, consumer: bytes('c'), pending: 2 })],
  'stream.acknowledge': [on('x', delivery)],
  'stream.claim': [on('x', { ...delivery, to: bytes('d') })],
  'stream.autoClaim': [on('x', { group, to: bytes('d'), idle: 0, count: 10 })],
  'store.loadSampleData': [({ app }) => app('FLUSHDB').then(() => ({}))],
  'import.commit': ['merge', 'replace'].map((mode) => async ({ ask, file }) => {
    await ask('import.read', {
      job,
      file: file('in.redis', 'SET s theirs\nSET extra 1\nSELECT 2\nSET far 1\n'),
    })
    return { job, choices: { mode, collisions: 'overwrite', pattern: null, database: null, revive: false } }
  }),
  'csv.import': [true, false].map((replace) => async (desk) => {
    const file = desk.file('in.csv', 'field,value\nf,7\nk,8\n')
    const { layout, likelyColumns } = await desk.ask('csv.sample', { file, layout: {} })
    return on('h', { job, file, type: 'hash', layout, columns: likelyColumns.hash, replace })
  }),
  'compare.copy': [
    async ({ ask, app }) => {
      await app('KEYGLASS CHECKPOINT SAVE a', 'DEL l', 'SET s new')
      await ask('compare.run', { job, before: 'checkpoint:a', after: 'local' })
      await ask('compare.planCopy', { job, from: 'checkpoint:a', chosen: [0, 1], revive: false })
      return { job }
    },
  ],
  'history.restore': ['HSET h f 5', 'FLUSHDB', 'SWAPDB 0 1'].map((line) => async ({ ask, app }) => {
    await app(line)
    return { id: (await ask('history.watch')).end - 1, what: 'change', overwrite: false }
  }),
  'checkpoints.restore': [
    async ({ app }) => {
      await app('KEYGLASS CHECKPOINT SAVE a', 'DEL l', 'SET s new', 'SET later 1', 'FUNCTION FLUSH')
      return { job, name: 'a' }
    },
  ],
  'clock.advance': [{ job, ms: 600_000 }],
  'clock.set': [({ app }) => app('KEYGLASS CLOCK ADVANCE 5000').then(() => ({ to: 'reset' }))],
  'console.run': [],
}

async function setUp() {
  const desk = await createUndoDesk()
  await desk.app(...FIXTURE)
  return desk
}

test('every call that writes is tried here', () => {
  expect(Object.keys(inputs).sort()).toEqual(Object.keys(actions).sort())
})

test.each(Object.entries(inputs).flatMap(([name, ways]) => ways.map((way, nth) => [name, nth, way])))(
  '%s (%i) is undone and redone exactly',
  async (name, _, way) => {
    const desk = await setUp()
    const input = typeof way === 'function' ? await way(desk) : way
    await desk.expectReversible(() => desk.ask(name, input))
  },
)

test.each([
  [{ kind: 'delete' }, 'Delete 2 keys'],
  [{ kind: 'expire', expiry: { after: 9000 } }, 'Change the expiry of 2 keys'],
  [{ kind: 'move', destination: { db: 4 }, overwrite: false }, 'Move 2 keys'],
  [{ kind: 'move', destination: { from: bytes('dir:'), to: bytes('new:') }, overwrite: true }, 'Move 2 keys'],
])('bulk work is one step: %j', async (action, label) => {
  const desk = await setUp()
  await desk.expectReversible(() => desk.bulk('dir:', action))
  expect(await desk.label()).toBe(label)
})

test.each([
  ...[
    'SET s new',
    'DEL s l x',
    'HGETDEL h FIELDS 1 f',
    'SPOP set',
    'BLMOVE l m LEFT RIGHT 0',
    'SORT l ALPHA STORE h',
  ],
  ...['XREADGROUP GROUP g d BLOCK 0 STREAMS x >', 'MOVE h 5', 'FLUSHALL', 'SWAPDB 0 1', 'FCALL one 0'],
  `EVAL "redis.call('FLUSHDB') redis.call('SET', 'a', 1) error('halfway')" 0`,
  `EVAL "for i = 1, 1500 do redis.call('SET', 'k' .. i, i, 'EX', 9) end" 0`,
  ...['FUNCTION FLUSH', `FUNCTION LOAD ${JSON.stringify(library('two'))}`, 'KEYGLASS CLOCK ADVANCE 550000'],
])('the console’s %s is undone and redone exactly', async (line) => {
  const desk = await setUp()
  await desk.expectReversible(() => desk.type(line))
  expect(await desk.label()).toBe(`${line.split(' ')[0]} in the console`)
})

test('a transaction is one step, and what changes nothing is none', async () => {
  const { type, expectReversible, undo, label } = await setUp()
  await expectReversible(async () => {
    for (const line of ['GET s', 'DEL absent', 'INCR s', 'EVAL "return 1" 0', 'MULTI']) await type(line)
    for (const line of ['INCR n', 'SELECT 1', 'SET a 1', 'FUNCTION DELETE one', 'EXEC'])
      await type(line, { isQueued: true })
  })
  await undo()
  expect(await label()).toBeUndefined()
})
