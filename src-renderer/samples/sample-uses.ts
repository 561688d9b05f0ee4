import { t } from '../../language'
import type { KeyType } from '../../src-main/api/common'
import type { SampleUse } from '../../src-main/api/store'

interface UseText {
  title: string
  type: KeyType
  line: string
}

/** In the guide's order. The lines live here, so that the store holds only what an app would have written. */
export const sampleUses: Record<SampleUse, UseText> = {
  lock: {
    title: t('Worker lock'),
    type: 'string',
    line: t('SET NX lets one worker in, and the expiry frees the lock if that worker dies.'),
  },
  counter: {
    title: t('Counter'),
    type: 'string',
    line: t('INCR adds one in a single step, so no view is lost between two servers.'),
  },
  cart: {
    title: t('Cart'),
    type: 'hash',
    line: t('Each field is a book and its value a quantity, which HINCRBY changes.'),
  },
  queue: {
    title: t('Queue'),
    type: 'list',
    line: t('The shop adds jobs with RPUSH, and workers wait for them with BLPOP.'),
  },
  lottery: {
    title: t('Lottery'),
    type: 'set',
    line: t('Nobody can enter twice, and SPOP draws a winner at random.'),
  },
  leaderboard: {
    title: t('Leaderboard'),
    type: 'zset',
    line: t('ZINCRBY adds to a score, and the members stay in order.'),
  },
  delayQueue: {
    title: t('Delay queue'),
    type: 'zset',
    line: t('Each score is the time when a job is due, and ZRANGE BYSCORE finds the due ones.'),
  },
  signIns: {
    title: t('Sign-in calendar'),
    type: 'string',
    line: t('A bitmap with one bit for each day of the year. BITCOUNT gives the days signed in.'),
  },
  visitors: {
    title: t('Visitors'),
    type: 'string',
    line: t('A HyperLogLog counts distinct visitors in at most 12 KB, with a standard error of 0.81%.'),
  },
  shops: {
    title: t('Nearby shops'),
    type: 'zset',
    line: t('A GEO set keeps each place as a score, and GEOSEARCH finds those near a point.'),
  },
  orders: {
    title: t('Order stream'),
    type: 'stream',
    line: t('A group shares the orders out, and each stays pending until it is acknowledged.'),
  },
  playerStats: {
    title: t('Player stats'),
    type: 'string',
    line: t('A bitfield packs level:u8 score:i16 gold:u32 into seven bytes.'),
  },
  settings: {
    title: t('Settings'),
    type: 'string',
    line: t('A JSON document that is read and written whole.'),
  },
  cache: {
    title: t('Compressed cache'),
    type: 'string',
    line: t('An answer kept as gzipped JSON until it expires.'),
  },
  records: {
    title: t('Records'),
    type: 'hash',
    line: t('One hash for each reader or book. A field can expire on its own, as a voucher does.'),
  },
  audiences: {
    title: t('Audiences'),
    type: 'set',
    line: t('Sets of readers, which can be intersected to find who is in several.'),
  },
}
