import type { Words } from '../../../engine/testing/wire-client'
import type { Dice } from '../dice'
import type { Family } from '../family'

const MAX = 2n ** 64n - 1n
const EDGES = [2n ** 32n, 2n ** 53n - 1n, 2n ** 53n + 1n, 2n ** 63n, MAX - 1n, MAX]
const ODD_IDS = [
  '01',
  '+2-+1',
  ' 3',
  '1--1',
  '1--01',
  '1-',
  '-1',
  '1-2-3',
  '5-*',
  '0-0',
  '-',
  '+',
  `${MAX + 1n}`,
]
/** Its IDs lie so far ahead that Redis's timer never expires a token. */
const IDEMPOTENT = 'idempotent'
const FAR = 9e12

const key = (dice: Dice) => (dice.chance(0.6) ? 'a' : dice.key())
const group = (dice: Dice) => (dice.chance(0.05) ? 'G\xfe' : dice.pick('g', 'g', 'h'))
const consumer = (dice: Dice) => dice.pick('ann', 'bo', 'bo', 'Cy', '')
const count = (dice: Dice) => (dice.chance(0.9) ? dice.between(0, 6) : dice.integer())
const policy = (dice: Dice) => dice.maybe('KEEPREF', 'DELREF', 'ACKED', 'ACKED')
const minIdle = (dice: Dice) => dice.pick(0, 0, 0, 1, 20, 4000, 1e13, -1)
const part = (dice: Dice) => dice.pick(0, 1, ...EDGES)
const wideId = (dice: Dice) => `${part(dice)}-${part(dice)}`

/** Entries mostly get `1-*`, so these mostly name one, or just miss. */
function id(dice: Dice): string {
  if (dice.chance(0.04)) return dice.chance(0.5) ? dice.pick(...ODD_IDS) : wideId(dice)
  return dice.chance(0.9) ? `1-${dice.between(0, dice.pick(8, 20, 45))}` : String(dice.between(0, 2))
}

const bound = (dice: Dice, end: string) => (dice.chance(0.4) ? end : dice.pick('', '', '(') + id(dice))
const ids = (dice: Dice) => dice.repeat(1, 4, () => id(dice))

function countedIds(dice: Dice): Words {
  const list = ids(dice)
  return ['IDS', list.length, ...list]
}

function fields(dice: Dice): Words {
  if (dice.chance(0.6)) return ['f', dice.text(), 7, dice.text()]
  return dice.repeat(1, 3, () => [dice.text(), dice.chance(0.03) ? 'v'.repeat(3000) : dice.text()])
}

function trim(dice: Dice): Words {
  const sign = dice.maybe('=', '~', '~')
  const limit = dice.chance(sign[0] === '~' ? 0.4 : 0.03) ? ['LIMIT', count(dice)] : []
  if (dice.chance(0.5)) return ['MINID', ...sign, id(dice), ...limit]
  return ['MAXLEN', ...sign, dice.between(0, 30), ...limit]
}

function streamsAfter(dice: Dice, position: () => string): Words {
  const keys = dice.repeat(1, 2, () => key(dice))
  return ['STREAMS', ...keys, ...keys.map(position)]
}

const readOptions = (dice: Dice) => [...dice.maybe(['COUNT', count(dice)]), ...dice.maybe(['BLOCK', 5])]
const add = (dice: Dice, to = key(dice)) => ['XADD', to, '1-*', ...fields(dice)]
const producer = (dice: Dice) => dice.pick('p', 'p', 'q')
const token = (dice: Dice) => `t${dice.between(0, 5)}`

function readGroup(dice: Dice): Words {
  return [
    ...['XREADGROUP', 'GROUP', group(dice), consumer(dice), ...readOptions(dice)],
    ...(dice.chance(0.3) ? ['CLAIM', minIdle(dice)] : []),
    ...(dice.chance(0.1) ? ['NOACK'] : []),
    ...streamsAfter(dice, () => (dice.chance(0.75) ? '>' : dice.pick('0', id(dice)))),
  ]
}

export const family: Family = {
  setUp: (dice) => [
    ['SET', 'other', 'x'],
    ['CONFIG', 'SET', 'stream-node-max-entries', dice.pick(1, 3, 5, 100, 0)],
    ['CONFIG', 'SET', 'stream-node-max-bytes', dice.pick(100, 300, 4096, 4096, 0)],
    ['CONFIG', 'SET', 'stream-idmp-maxsize', dice.pick(3, 100)],
    ['XADD', IDEMPOTENT, FAR, 'f', 'v'],
    ...['a', 'b'].flatMap((name) =>
      ['g', 'h'].map((each) => ['XGROUP', 'CREATE', name, each, 0, 'MKSTREAM']),
    ),
    ...Array.from({ length: 10 }, () => add(dice, 'a')),
    ...Array.from({ length: dice.pick(5, 110) }, () => add(dice, 'b')),
  ],
  probe: (name) => [['XINFO', 'STREAM', name, 'FULL', 'COUNT', 25]],
  steps: [
    add,
    add,
    add,
    (dice) => ['XADD', key(dice), ...dice.maybe('NOMKSTREAM'), ...policy(dice), ...trim(dice), '1-*', 'f', 1],
    (dice) => ['XADD', 'c', dice.pick('*', id(dice), wideId(dice), `${part(dice)}-*`), ...fields(dice)],
    (dice) => [
      ['DEL', 'wide'],
      ...Array.from({ length: 4 }, () => ['XADD', 'wide', wideId(dice), 'f', 1]),
      ['XADD', 'wide', '*', 'f', 1],
      ['XRANGE', 'wide', dice.pick('', '(') + wideId(dice), '+'],
      ['XREVRANGE', 'wide', dice.pick('', '(') + wideId(dice), '-'],
    ],
    (dice) => ['XLEN', key(dice)],
    (dice) => [
      'XRANGE',
      key(dice),
      bound(dice, '-'),
      bound(dice, '+'),
      ...dice.maybe(['COUNT', count(dice)]),
    ],
    (dice) => [
      'XREVRANGE',
      key(dice),
      bound(dice, '+'),
      bound(dice, '-'),
      ...dice.maybe(['COUNT', count(dice)]),
    ],
    (dice) => [
      'XREAD',
      ...readOptions(dice),
      ...streamsAfter(dice, () => dice.pick('$', '+', id(dice), id(dice))),
    ],
    (dice) => ['XDEL', key(dice), ...ids(dice)],
    (dice) => ['XDELEX', key(dice), ...policy(dice), ...countedIds(dice)],
    (dice) => ['XTRIM', key(dice), ...trim(dice), ...policy(dice)],
    (dice) => [
      ...['XSETID', dice.pick('b', 'c', dice.key()), dice.pick(id(dice), '1-150')],
      ...dice.maybe(['ENTRIESADDED', dice.pick(dice.between(0, 200), dice.integer())]),
      ...dice.maybe(['MAXDELETEDID', id(dice)]),
    ],
    (dice) => [
      ...['XGROUP', dice.pick('CREATE', 'SETID'), key(dice), group(dice), dice.pick('$', '0', id(dice))],
      ...(dice.chance(0.2) ? ['MKSTREAM'] : []),
      ...dice.maybe(['ENTRIESREAD', count(dice)]),
    ],
    (dice) => ['XGROUP', dice.pick('CREATECONSUMER', 'DELCONSUMER'), key(dice), group(dice), consumer(dice)],
    readGroup,
    readGroup,
    readGroup,
    (dice) => ['XACK', key(dice), group(dice), ...ids(dice)],
    (dice) => ['XACKDEL', key(dice), group(dice), ...policy(dice), ...countedIds(dice)],
    (dice) => [
      ...['XNACK', key(dice), group(dice), dice.pick('SILENT', 'FAIL', 'FATAL'), ...countedIds(dice)],
      ...dice.maybe(['RETRYCOUNT', count(dice)]),
      ...dice.maybe('FORCE'),
    ],
    (dice) => ['XPENDING', key(dice), group(dice)],
    (dice) => [
      ...['XPENDING', key(dice), group(dice), ...dice.maybe(['IDLE', minIdle(dice)])],
      ...[bound(dice, '-'), bound(dice, '+'), count(dice), ...dice.maybe(consumer(dice))],
    ],
    (dice) => [
      ...['XCLAIM', key(dice), group(dice), consumer(dice), minIdle(dice), ...ids(dice)],
      ...dice.maybe(['IDLE', dice.pick(5000, dice.integer())], ['TIME', dice.pick(0, 1000, dice.integer())]),
      ...dice.maybe(['RETRYCOUNT', dice.integer()], ['LASTID', id(dice)]),
      ...dice.maybe('FORCE'),
      ...dice.maybe('JUSTID'),
    ],
    (dice) => [
      ...['XAUTOCLAIM', key(dice), group(dice), consumer(dice), minIdle(dice), bound(dice, '-')],
      // Redis allocates for the whole count, so whether a huge one works depends on its machine.
      ...dice.maybe(['COUNT', dice.pick<number | bigint>(0, 1, 2, 5, 1000, 2n ** 59n)]),
      ...dice.maybe('JUSTID'),
    ],
    (dice) => ['XINFO', 'STREAM', key(dice), ...dice.maybe('FULL', ['FULL', 'COUNT', count(dice)])],
    (dice) => ['XINFO', 'GROUPS', key(dice)],
    (dice) => ['XINFO', 'CONSUMERS', key(dice), group(dice)],
    (dice) => [
      ...[
        'XADD',
        IDEMPOTENT,
        ...dice.pick(['IDMP', producer(dice), token(dice)], ['IDMPAUTO', producer(dice)]),
      ],
      ...['*', ...dice.repeat(1, 2, () => [dice.pick('f', 'g'), dice.between(1, 2)])],
    ],
    (dice) =>
      dice.pick<Words>(
        ['XIDMPRECORD', IDEMPOTENT, producer(dice), token(dice), `${FAR}-${dice.between(0, 4)}`],
        ['XINFO', 'STREAM', IDEMPOTENT],
        [
          ...['XCFGSET', dice.pick(IDEMPOTENT, dice.key())],
          ...dice.maybe(['IDMP-DURATION', dice.pick(100, 86_400, 86_401)]),
          ...dice.maybe(['IDMP-MAXSIZE', count(dice)]),
        ],
      ),
    (dice) =>
      dice.pick<Words>(
        ['COPY', key(dice), dice.pick('b', 'c'), 'REPLACE'],
        ['RENAME', 'c', 'd\xfe'],
        ['DEL', 'c'],
        ['PEXPIRE', dice.pick('c', 'd\xfe'), dice.pick(0, 5e6)],
        ['XGROUP', 'DESTROY', dice.pick('b', 'c', dice.key()), group(dice)],
      ),
  ],
}
