type Command = (string | number)[]

const minute = 60_000
const day = 24 * 60 * minute

const readers = [
  ['Amara Diallo', 'Lisbon'],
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

/** The commands that build a small bookshop, with keys of all ten types. Times count back from `now`. */
export function sampleCommands(now: number): string[][] {
  return [...catalogue(), ...accounts(), ...orders(now), ...statistics(now)].map((words) => words.map(String))
}

function catalogue(): Command[] {
  return [
    ...books.flatMap(({ id, title, author, genre, price }) => [
      ['HSET', `book:${id}`, 'title', title, 'author', author, 'genre', genre, 'price', price],
      ['SADD', `genre:${genre}`, title],
      ['ZADD', 'rank:bestsellers', 40 + ((id * 137) % 450), title],
      // Three 16-bit counters: on the shelf, reserved and on order.
      [
        'BITFIELD',
        `stock:${id}`,
        'SET',
        'u16',
        '#0',
        9 + id * 7,
        'SET',
        'u16',
        '#1',
        id % 4,
        'SET',
        'u16',
        '#2',
        20,
      ],
    ]),
    ['GEOADD', 'shops', ...shops.flat()],
    ['SET', 'config:checkout', JSON.stringify({ currency: 'EUR', freeShippingFrom: 30, giftWrap: true })],
    [
      'SET',
      'cache:home',
      '<h1>New this week</h1>\n<p>Two gothic classics are back in print.</p>\n',
      'EX',
      900,
    ],
  ]
}

function accounts(): Command[] {
  return [
    ...readers.flatMap(({ id, name, city }, at) => [
      ['HSET', `user:${id}`, 'name', name, 'email', `reader${id}@example.com`, 'city', city],
      ['ZADD', 'rank:readers', 5 + ((at * 29) % 83), name],
    ]),
    ['HSET', 'user:1001', 'voucher', 'WELCOME10'],
    ['HEXPIRE', 'user:1001', 3600, 'FIELDS', 1, 'voucher'],
    ...readers.slice(0, 4).flatMap(({ id }, at) => [
      [
        'SET',
        `session:${(id * 2654435761).toString(16).slice(-8)}`,
        JSON.stringify({ user: id }),
        'EX',
        600 * 3 ** at,
      ],
      ['RPUSH', `cart:${id}`, ...books.slice(at, 2 * at + 2).map(({ title }) => title)],
    ]),
    ['SADD', 'newsletter:subscribers', ...readers.filter(({ id }) => id % 3 > 0).map(({ id }) => id)],
  ]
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
    [
      'RPUSH',
      'queue:emails',
      ...readers.slice(0, 6).map(({ id }) => JSON.stringify({ to: id, kind: 'receipt' })),
    ],
  ]
}

function statistics(now: number): Command[] {
  const days = [0, 1, 2].flatMap((ago) => {
    const date = new Date(now - ago * day).toISOString().slice(0, 10)
    const visitors = Array.from({ length: 180 + ago * 45 }, (_, at) => `visitor-${ago * 100 + at}`)
    const signedIn = readers.filter(({ id }) => (id + ago) % 3 > 0)
    return [
      ['PFADD', `stats:visitors:${date}`, ...visitors],
      ...signedIn.map(({ id }) => ['SETBIT', `stats:signed-in:${date}`, id - 1000, 1]),
    ]
  })
  return [...days, ['SET', 'stats:page-views', 48213]]
}
