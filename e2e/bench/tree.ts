import { EventEmitter, once } from 'node:events'
import { Redis } from 'ioredis'
import { linkWindow } from '../support/window-link'
import { cpuMilliseconds, startKeyglass, startRedis, type Contender } from './contenders'
import { fill, padded, VALUE } from './load'
import { millisecondsOf, type Plan } from './plan'
import { compare, heading, median, state } from './report'

const PAGE_ROWS = 60
const PAGES = 50
const PARTS = ['cart', 'orders', 'profile', 'session']

const SHAPES = [
  { label: 'One folder', open: ['key:'], name: (index: number) => `key:${padded(index)}` },
  {
    label: 'Folders of four keys',
    open: ['shop:', 'shop:user:'],
    name: (index: number) => `shop:user:${index >>> 2}:${PARTS[index % PARTS.length]}`,
  },
  {
    label: 'Folders of one key',
    open: ['shop:', 'shop:user:'],
    name: (index: number) => `shop:user:${index}:cart`,
  },
]

/** A window that has just been opened. It asks for rows whenever it is told of a change, as the page does. */
async function openWindow(pageUrl: string, open: string[]) {
  const events = new EventEmitter()
  const { call, socket, opened } = linkWindow(pageUrl, (name) => events.emit(name))
  await opened
  async function rows(start: number, layout?: object) {
    const { ok, value, error } = await call('tree.rows', {
      ...{ source: 'local', db: 0, filter: { text: Buffer.alloc(0), glob: false, type: null } },
      ...(layout && { layout }),
      ...{ openFolders: open.map((path) => Buffer.from(path)), anchor: null },
      range: { start, count: PAGE_ROWS },
    })
    if (!ok) throw new Error(error.message)
    return value
  }
  async function exactRows(size: number, layout?: object) {
    for (;;) {
      const changed = once(events, 'tree.changed')
      const page = await rows(0, layout)
      if (page.state !== 'exact') await changed
      else if (page.keys === size) return page
      else throw new Error(`The tree has ${page.keys} keys`)
    }
  }
  return { rows, exactRows, close: () => (socket.close(), once(socket, 'close')) }
}

async function scanNames(client: Redis, size: number): Promise<void> {
  let count = 0
  for await (const names of client.scanStream({ count: 10_000 })) count += names.length
  if (count < size) throw new Error(`SCAN gave ${count} names`)
}

/** By the clock, and in the CPU time of the server and of this process together. */
async function timesOf(server: Contender, work: () => Promise<unknown>): Promise<number[]> {
  const [before, own] = [await cpuMilliseconds(server), process.cpuUsage()]
  const clock = await millisecondsOf(work)
  const { user, system } = process.cpuUsage(own)
  return [clock, (await cpuMilliseconds(server)) - before + (user + system) / 1000]
}

export async function measure({ size, rounds }: Plan): Promise<void> {
  heading('The exact tree of all keys, ms', 'SCAN')
  for (const { label, open, name } of SHAPES) {
    const redis = await startRedis()
    const keyglass = await startKeyglass('--ui', '--ui-port', '0')
    const scanner = new Redis(redis.port, '127.0.0.1')
    try {
      for (const server of [keyglass, redis]) await fill(server, size, (index) => ['SET', name(index), VALUE])
      const pageUrl = await keyglass.process.pageUrl()
      const times: number[][][] = [[], []]
      const pages: number[] = []
      let bySize = 0
      for (let round = 0; round < rounds; round++) {
        const window = await openWindow(pageUrl, open)
        times[0].push(await timesOf(keyglass, () => window.exactRows(size)))
        const { total } = await window.rows(0)
        for (let page = 1; page <= PAGES; page++)
          pages.push(await millisecondsOf(() => window.rows(Math.floor((total * page) / PAGES))))
        if (round === rounds - 1)
          [, bySize] = await timesOf(keyglass, () => window.exactRows(size, { by: 'size', descending: true }))
        await window.close()
        times[1].push(await timesOf(redis, () => scanNames(scanner, size)))
      }
      const medians = (kind: number) => times.map((each) => median(each.map((figures) => figures[kind])))
      compare(label, medians(0), { atMost: 1 })
      compare('  CPU time, with the client’s', medians(1))
      state('  A page of rows from anywhere in it', median(pages), { atMost: 10 })
      state('  CPU time to sort the keys by size', bySize)
    } finally {
      scanner.disconnect()
      await Promise.all([keyglass.stop(), redis.stop()])
    }
  }
}
