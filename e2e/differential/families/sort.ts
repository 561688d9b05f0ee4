import type { Dice } from '../dice'
import type { Family } from '../family'

// Redis leaves the order open in two cases, which are kept out: equal weights under ALPHA, and an unsorted
// hash table. So the `name:` weights all differ, and sets stay compact unless they are sure to be sorted.

const NUMBERS = [
  ...Array.from({ length: 24 }, (_, index) => String(index - 6)),
  '1.5',
  '1.0',
  '-0',
  '1e2',
  '-inf',
  'inf',
  '9007199254740993',
  '9007199254740992',
]
const WORDS = ['a', 'B', 'ab', 'b', '\xe9', '', 'nan', ' 1', '1e999']
const MEMBERS = [...NUMBERS, ...WORDS]

const member = (dice: Dice, key: string) => dice.pick(...(key === 'c' ? MEMBERS : NUMBERS))
const limit = (dice: Dice) => dice.maybe(['LIMIT', dice.pick(0, dice.index()), dice.index()])
const direction = (dice: Dice) => dice.maybe('ASC', 'DESC', 'DESC')
const gets = (dice: Dice) =>
  dice.repeat(0, 2, () => [
    'GET',
    dice.pick(
      '#',
      '#',
      'name:*',
      'weight:*',
      'hash:*->weight',
      'hash:*->name',
      'hash:*->',
      'hash:*',
      'name:*->name',
      '*:x*',
      'name',
      '#x',
      'x->y*',
    ),
  ])

function sort(dice: Dice) {
  const order = dice.pick(
    [],
    ['ALPHA'],
    ['BY', dice.pick('nosort', '#', 'weight:*', 'weight:*', 'hash:*->weight', 'missing:*', 'name:*')],
    ['BY', dice.pick('name:*', 'hash:*->name'), 'ALPHA'],
  )
  const command = dice.pick('SORT', 'SORT', 'SORT_RO')
  const store = dice.chance(command === 'SORT' ? 0.3 : 0.02)
    ? ['STORE', dice.pick('stored', 'stored', dice.key())]
    : []
  const parts = [order, limit(dice), direction(dice), gets(dice), store]
  const first = dice.between(0, parts.length - 1)
  return [command, dice.key(), ...[...parts.slice(first), ...parts.slice(0, first)].flat()]
}

/** A stored list holds elements that have no weights, so it is read and then removed. */
function sortAndRead(dice: Dice) {
  const command = sort(dice)
  if (!command.includes('STORE')) return [command]
  const key = command[command.indexOf('STORE') + 1]!
  return [command, ['OBJECT', 'ENCODING', key], ['PEXPIRETIME', key], ['LRANGE', key, 0, -1], ['DEL', key]]
}

function fill(dice: Dice) {
  const key = dice.key()
  const command = dice.pick('RPUSH', 'SADD', 'ZADD')
  const items = dice.repeat(1, dice.pick(4, 12, 60), () =>
    command === 'ZADD' ? [dice.between(0, 5), member(dice, key)] : member(dice, key),
  )
  return [
    ['DEL', key],
    [command, key, ...items],
    ['EXPIRE', key, 1000],
  ]
}

export const family: Family = {
  setUp: (dice) => [
    ['CONFIG', 'SET', 'list-max-listpack-size', dice.pick(-2, 4, 16)],
    ['SET', 'other', 'x'],
    ...MEMBERS.flatMap((each) => [
      ['SET', `name:${each}`, `${dice.pick('a', 'B', '\xff')}${dice.between(0, 99)}/${each}`],
      [
        'HSET',
        `hash:${each}`,
        'name',
        `${dice.between(0, 99)}/${each}`,
        ...dice.maybe(['weight', dice.pick(...NUMBERS)]),
      ],
      [
        dice.pick('SET', 'SET', 'SET', 'LPUSH'),
        dice.pick(`weight:${each}`, `weight:${each}`, `${each}:x*`),
        dice.pick(...NUMBERS),
      ],
    ]),
  ],
  probe: (key) => [['TYPE', key]],
  steps: [
    // Results on either side of the default limit for a listpack.
    (dice) => [
      ['DEL', 'long'],
      ['RPUSH', 'long', ...dice.repeat(8, 8, () => 'x'.repeat(dice.between(1016, 1022)))],
      ['SORT', 'long', 'ALPHA', 'STORE', 'stored'],
      ['OBJECT', 'ENCODING', 'stored'],
    ],
    fill,
    fill,
    sortAndRead,
    sortAndRead,
    sortAndRead,
    sortAndRead,
    (dice) => [
      dice.pick('SORT', 'SORT_RO'),
      dice.key(),
      ...limit(dice),
      ...gets(dice),
      ...direction(dice),
      ...dice.maybe('ALPHA'),
    ],
    (dice) => [
      ['DEL', 'list'],
      ['RPUSH', 'list', ...dice.repeat(1, 6, () => dice.pick(...MEMBERS))],
      [
        'SORT',
        'list',
        'BY',
        'weight:*',
        'ALPHA',
        ...direction(dice),
        ...dice.maybe(['BY', 'nosort', 'BY', 'name:*']),
      ],
    ],
    (dice) => [
      ['DEL', 'table'],
      ['SADD', 'table', 'x'.repeat(65), ...dice.repeat(1, 30, () => dice.pick(...MEMBERS))],
      [
        'SORT',
        'table',
        ...dice.pick(['ALPHA'], ['BY', 'weight:*'], ['BY', 'nosort']),
        ...limit(dice),
        ...direction(dice),
        'STORE',
        'stored',
      ],
      ['LRANGE', 'stored', 0, -1],
    ],
    (dice) => [
      [
        'COMMAND',
        'GETKEYS',
        ...sort(dice),
        ...dice.maybe(['STORE', 'last'], ['GET', 'STORE', 'ALPHA'], 'STORE'),
      ],
    ],
  ],
}
