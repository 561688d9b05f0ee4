import { gzipSync } from 'node:zlib'
import type { SampleUse } from '../../api/store'
import type { Command } from '../../sources/source'

const minute = 60_000
const hour = 60 * minute
const day = 24 * hour

const readers = [
  ['Ada Diallo', 'Lisbon'],
  ['Bruno Keller', 'Vienna'],
  ['Chiyo Tanaka', 'Berlin'],
  ['Dara Quinn', 'Dublin'],
  ['Elif Aydın', 'Berlin'],
  ['Farid Haddad', 'Paris'],
  ['Greta Lindqvist', 'Stockholm'],
  ['Hugo Marín', 'Madrid'],
  ['Inês Carvalho', 'Lisbon'],
  ['Jonas Weber', 'Vienna'],
  ['Kavya Rao', 'Dublin'],
  ['Léa Moreau', 'Paris'],
].map(([name, city], at) => ({ id: 1001 + at, name: name!, city: city! }))

const books = [
  ['Middlemarch', 'George Eliot', 'classic'],
  ['Frankenstein', 'Mary Shelley', 'gothic'],
  ['The Time Machine', 'H. G. Wells', 'science-fiction'],
  ['Dracula', 'Bram Stoker', 'gothic'],
  ['Persuasion', 'Jane Austen', 'classic'],
  ['The Moonstone', 'Wilkie Collins', 'mystery'],
  ['Flatland', 'Edwin Abbott', 'science-fiction'],
  ['The Sign of the Four', 'Arthur Conan Doyle', 'mystery'],
].map(([title, author, genre], at) => ({
  id: 1 + at,
  title: title!,
  author: author!,
  genre: genre!,
  price: (6.5 + ((at * 5) % 8)).toFixed(2),
}))

const players = ['ada', 'bruno', 'chiyo']

/** Longitude, latitude and name. */
const shops: Command[] = [
  [-9.1393, 38.7223, 'Lisbon'],
  [-6.2603, 53.3498, 'Dublin'],
  [-3.7038, 40.4168, 'Madrid'],
  [2.3522, 48.8566, 'Paris'],
  [13.405, 52.52, 'Berlin'],
  [16.3738, 48.2082, 'Vienna'],
  [18.0686, 59.3293, 'Stockholm'],
]

/** The commands that build a small bookshop, by use. The first names the key to show. Times count from `now`. */
export function sampleCommands(now: number): Record<SampleUse, Command[]> {
  const readerIds = (divisor: number): number[] =>
    readers.map(({ id }) => id).filter((id) => id % divisor > 0)
  return {
    lock: [['SET', 'lock:restock', 'worker-2:9f41c7', 'NX', 'PX', hour]],
    counter: [['INCRBY', 'stats:page-views', 48_213]],
    cart: readers.slice(0, 3).map(({ id }, at) => {
      const lines = books.slice(at, 2 * at + 3).flatMap((book, nth) => [`book:${book.id}`, 1 + (nth % 2)])
      return ['HSET', `cart:${id}`, ...lines]
    }),
    queue: [['RPUSH', 'queue:emails', ...readerIds(2).map((to) => JSON.stringify({ to, kind: 'receipt' }))]],
    lottery: [['SADD', 'lottery:signed-copy', ...readerIds(4)]],
    leaderboard: [
      ['ZADD', 'rank:bestsellers', ...books.flatMap(({ id, title }) => [40 + ((id * 137) % 450), title])],
      ['ZADD', 'rank:this-week', ...books.slice(2).flatMap(({ id, title }) => [3 + ((id * 29) % 41), title])],
    ],
    delayQueue: [
      [
        'ZADD',
        'queue:delayed',
        ...readerIds(2).flatMap((id, at) => [now + (at * at - 1) * hour, `remind:${id}`]),
      ],
    ],
    signIns: signIns(now),
    visitors: [0, 1, 2].map((ago) => {
      const date = new Date(now - ago * day).toISOString().slice(0, 10)
      const visitors = Array.from({ length: 180 + ago * 45 }, (_, at) => `visitor-${ago * 100 + at}`)
      return ['PFADD', `stats:visitors:${date}`, ...visitors]
    }),
    shops: [['GEOADD', 'shops', ...shops.flat()]],
    orders: orders(now),
    playerStats: players.map((name, at) => [
      ...['BITFIELD', `player:stats:${name}`],
      ...['SET', 'u8', 0, 12 - 4 * at],
      ...['SET', 'i16', 8, 2450 - 1300 * at],
      ...['SET', 'u32', 24, 181_500 >> (3 * at)],
    ]),
    settings: [
      [
        'SET',
        'config:checkout',
        JSON.stringify({
          currency: 'EUR',
          shipping: { fee: 3.9, freeFrom: 30 },
          payments: ['card', 'voucher'],
        }),
      ],
    ],
    cache: [['SET', 'cache:catalogue', gzipSync(JSON.stringify(books)), 'PX', day]],
    records: records(),
    audiences: [
      ['SADD', 'audience:newsletter', ...readerIds(3)],
      ['SADD', 'audience:book-club', ...readerIds(2)],
    ],
  }
}

function records(): Command[] {
  return [
    ...readers.map(({ id, name, city }) => {
      return [
        'HSET',
        `user:${id}`,
        ...Object.entries({ name, email: `reader${id}@example.com`, city }).flat(),
      ]
    }),
    ['HSET', 'user:1001', 'voucher', 'WELCOME10'],
    ['HPEXPIRE', 'user:1001', day, 'FIELDS', 1, 'voucher'],
    ...books.map(({ id, ...details }) => ['HSET', `book:${id}`, ...Object.entries(details).flat()]),
  ]
}

/** The offset is the day of the year from 0, by the local calendar. Everyone has signed in today. */
function signIns(now: number): Command[] {
  const date = new Date(now)
  const year = date.getFullYear()
  const today = (Date.UTC(year, date.getMonth(), date.getDate()) - Date.UTC(year, 0, 1)) / day
  return players.flatMap((name, at) =>
    Array.from({ length: today + 1 }, (_, offset) => offset)
      .filter((offset) => offset === today || (offset * offset + 3 * offset + at) % 23 < 17 - 5 * at)
      .map((offset) => ['SETBIT', `signin:${year}:${name}`, offset, 1]),
  )
}

/** A stream whose group has entries that are acknowledged, pending and still to be read. */
function orders(now: number): Command[] {
  const ids = Array.from({ length: 40 }, (_, at) => `${now - (40 - at) * 7 * minute}-0`)
  return [
    ...ids.map((id, at) => {
      const book = books[(at * 3) % books.length]!
      const reader = readers[(at * 5) % readers.length]!
      return ['XADD', 'orders', id, 'user', reader.id, 'book', book.title, 'total', book.price]
    }),
    ['XGROUP', 'CREATE', 'orders', 'shipping', 0],
    ['XREADGROUP', 'GROUP', 'shipping', 'packer-1', 'COUNT', 31, 'STREAMS', 'orders', '>'],
    ['XREADGROUP', 'GROUP', 'shipping', 'packer-2', 'COUNT', 3, 'STREAMS', 'orders', '>'],
    ['XACK', 'orders', 'shipping', ...ids.slice(0, 29)],
  ]
}
