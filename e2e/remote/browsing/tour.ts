import { readFileSync } from 'node:fs'
import type { Redis } from 'ioredis'
import type { KeyGrid } from '../../../src-main/api/csv'
import { toItem } from '../../../src-main/workbench/editors/items'
import { noFilter } from '../../../src-main/workbench/keys/key-filter'
import { bytes, containing, text, type Browser } from './browser'

const keys = ['string', 'list', 'set', 'hash', 'zset', 'geo', 'stream', 'hll']

/** One key of each kind, with `size` items. */
export async function fill(admin: Redis, size: number) {
  const numbers = Array.from({ length: size }, (_, n) => n)
  const pipeline = admin
    .pipeline()
    .set('string', 'a needle'.padEnd(size * 500, 'x'))
    .rpush('list', ...numbers.map((n) => `e${n}`))
    .sadd('set', ...numbers.map((n) => `m${n}`))
    .hset('hash', ...numbers.flatMap((n) => [`f${n}`, `v${n}`]))
    .zadd('zset', ...numbers.flatMap((n) => [n, `m${n}`]))
    .geoadd('geo', ...numbers.flatMap((n) => [10 + (n % 100) / 10, 40 + Math.floor(n / 100) / 100, `p${n}`]))
    .pfadd('hll', ...numbers)
  for (const n of numbers) pipeline.xadd('stream', `${n + 1}-0`, 'f', `v${n}`)
  await pipeline
    .xgroup('CREATE', 'stream', 'g', '0')
    .xreadgroup('GROUP', 'g', 'ann', 'COUNT', size / 2, 'STREAMS', 'stream', '>')
    .exec()
}

/** Makes every call that reads a source. Returns the answers that should be the same on any server. */
export async function tour({ ask, names, rows, poll, plan, path }: Browser) {
  const [group, filter] = [bytes('g'), bytes('99')]
  const ranking = { descending: true, min: '', max: '(150' }
  const centre = { longitude: 12, latitude: 40 }
  const area = { shape: 'box', centre, width: 40_000, height: 1000 } as const
  const member = (name: string) => toItem(bytes(name))
  const listed = [await names(), await names(containing('et')), await names({ ...noFilter, type: 'zset' })]

  await rows(noFilter, { by: 'ttl', descending: false })
  for (const key of keys) {
    await ask('key.watch', { key })
    await poll()
    await ask('key.describe', { key })
  }
  await ask('stream.groups', { key: 'stream' })
  await ask('stream.consumers', { key: 'stream', group })
  await ask('search.run', { db: null, text: bytes('needle'), matchCase: false, filter: noFilter })

  const grids: [string, KeyGrid][] = [
    ['hash', { kind: 'fields', filter, scope: 'both' }],
    ['set', { kind: 'members', filter }],
    ['list', { kind: 'elements' }],
    ['zset', { kind: 'leaderboard', ranking }],
    ['stream', { kind: 'entries', newestFirst: true }],
  ]
  const tables: string[] = []
  for (const [key, grid] of grids) {
    await ask('csv.export', { key, grid })
    tables.push(readFileSync(path, 'utf8'))
  }
  const combination = { key: 'zset', type: 'zset', operation: 'intersect' } as const
  const world = { west: -180, east: 180, south: -85, north: 85 }

  return {
    listed,
    tables,
    found: (await ask('keys.find', { text: bytes('st'), limit: 5 })).keys.map(({ key }) => text(key)),
    planned: (await plan('', { ...noFilter, type: 'set' })).count,
    matches: (await ask('search.matches')).rows,
    string: await ask('value.read', { key: 'string', place: { kind: 'string' }, number: 0 }),
    saved: await ask('values.saveFile', { key: 'string', place: { kind: 'string' } }),
    likeness: await ask('view.likeness', { key: 'string', type: 'string' }),
    bits: await ask('bitmap.read', { key: 'string', start: 0, count: 64 }),
    setBits: await ask('bitmap.count', { key: 'string' }),
    lastBit: await ask('bitmap.seek', { key: 'string', from: 2 ** 31, direction: 'previous' }),
    records: await ask('bitfield.page', { key: 'string', types: [{ signed: true, width: 13 }] }),
    sketch: await ask('hyperloglog.read', { key: 'hll' }),
    merged: await ask('hyperloglog.preview', { key: 'hll', elements: [], sources: [bytes('hll')] }),
    elements: (await ask('list.page', { key: 'list' })).rows,
    someElements: (await ask('list.page', { key: 'list', filter })).rows,
    trim: await ask('list.planTrim', { key: 'list', start: 1, stop: -2 }),
    members: (await ask('set.page', { key: 'set' })).rows,
    fields: (await ask('hash.page', { key: 'hash' })).rows,
    someFields: (await ask('hash.page', { key: 'hash', filter, scope: 'values' })).rows,
    field: await ask('value.read', {
      key: 'hash',
      place: { kind: 'fieldValue', field: member('f7') },
      number: 0,
    }),
    ranks: await ask('zset.page', { key: 'zset', ranking }),
    rank: await ask('zset.find', { key: 'zset', ranking, member: bytes('m7') }),
    suggested: await ask('combine.suggest', { key: 'zset', types: ['set'], text: bytes(''), cursor: null }),
    combined: await ask('combine.preview', { ...combination, others: [bytes('set')] }),
    survey: await ask('geo.survey', { key: 'geo' }),
    scene: await ask('geo.scene', { key: 'geo', bounds: world, across: 32, area }),
    near: (await ask('geo.page', { key: 'geo', area })).rows.map(({ member }) => text(member.head)).sort(),
    place: await ask('geo.find', { key: 'geo', member: member('p7'), area: null }),
    apart: await ask('geo.measure', { key: 'geo', from: member('p1'), to: member('p2') }),
    entries: await ask('stream.page', { key: 'stream', newestFirst: true }),
    entry: await ask('stream.fields', { key: 'stream', id: '7-0' }),
    moment: await ask('stream.find', { key: 'stream', moment: { id: '70-0' }, newestFirst: false }),
    cut: (await ask('stream.split', { key: 'stream', cut: { keep: 10 } })).through,
    pending: (await ask('stream.pending', { key: 'stream', group })).rows.map(({ id }) => id),
    pendingRows: (await ask('csv.export', { key: 'stream', grid: { kind: 'pending', group } })).rows,
  }
}

/** The calls that need MEMORY, OBJECT or DUMP. */
export async function inspect({ ask, rows }: Browser) {
  await rows(noFilter, { by: 'size', descending: true })
  await rows(noFilter, { by: 'idle', descending: true })
  for (const key of keys) {
    await ask('encoding.explain', { key })
    await ask('key.asText', { key, format: 'json' })
  }
  return ask('memory.analyze', { db: null, separator: bytes(':') })
}
