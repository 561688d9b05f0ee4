import { setTimeout as sleep } from 'node:timers/promises'
import { seededRandom } from '../../engine/testing/seeded-random'
import { WireClient, type Words } from '../../engine/testing/wire-client'
import { Dice } from '../differential/dice'

const TICK_MILLISECONDS = 50
const STEPS_PER_TICK = 60
const TICKS_PER_VISITOR = 4
const UNLOCK = "if redis.call('GET', KEYS[1]) == ARGV[1] then return redis.call('DEL', KEYS[1]) end return 0"

/** The key that the window keeps open. */
export const WATCHED_KEY = 'leaderboard'

const dice = new Dice(seededRandom(Number(process.env.KEYGLASS_SEED ?? 1)))
const upTo = (count: number) => dice.between(1, count)
const text = (longest: number) => 'v'.repeat(upTo(longest))

/** The data stays bounded while `serial` makes ever new names, which shows whatever is kept by name. */
const STEPS: ((serial: number) => Words[])[] = [
  (serial) => [['SET', `session:${serial}`, text(600), 'PX', upTo(10_000)]],
  () => [
    ['SET', `cache:${upTo(2000)}`, text(3000)],
    ['GET', `cache:${upTo(2000)}`],
  ],
  () => [
    ['INCR', `count:${upTo(100)}`],
    ['SETBIT', `seen:${upTo(10)}`, upTo(100_000), upTo(2) - 1],
  ],
  (serial) => [
    ['HSET', `user:${upTo(500)}`, `field${upTo(12)}`, text(80)],
    ['HSETEX', 'user:tokens', 'PX', upTo(5000), 'FIELDS', 1, serial, text(40)],
  ],
  () => {
    const key = `queue:${upTo(10)}`
    return [['MULTI'], ['LPUSH', key, text(200)], ['LTRIM', key, 0, 499], ['EXEC']]
  },
  () => [[dice.pick('SADD', 'SREM'), `tags:${upTo(20)}`, dice.pick<string | number>(upTo(200), text(20))]],
  () => [
    ['ZINCRBY', WATCHED_KEY, upTo(10), `player${upTo(1000)}`],
    ['ZRANGE', WATCHED_KEY, 0, 9, 'REV'],
  ],
  (serial) => [
    ['XADD', 'events', 'MAXLEN', 1000, '*', 'serial', serial, 'body', text(200)],
    ['XREADGROUP', 'GROUP', 'readers', 'one', 'NOACK', 'STREAMS', 'events', '>'],
  ],
  (serial) => [
    ['PFADD', `visitors:${upTo(5)}`, serial],
    ['GEOADD', 'shops', upTo(90), upTo(60), `shop${upTo(500)}`],
  ],
  (serial) => [
    ['SET', `lock:${serial}`, serial, 'NX', 'PX', 1000],
    ['EVAL', UNLOCK, 1, `lock:${serial}`, serial],
  ],
  (serial) => [['PUBLISH', `news:${serial}`, text(200)]],
]

async function send(client: WireClient, commands: Words[]) {
  const refused = (await client.pipeline(commands)).findIndex(({ type }) => type === 'error')
  if (refused >= 0) throw new Error(`The store refused ${commands[refused].join(' ').slice(0, 100)}`)
}

/** Takes up what a connection can hold, and leaves without giving it back. */
async function visit(port: number, serial: number) {
  const visitor = await WireClient.connect(port)
  await send(visitor, [
    ['HELLO', 3, 'SETNAME', `visitor-${serial}`],
    ['EVAL', `return ${serial}`, 0],
    ['WATCH', `watched:${serial}`],
    ['CLIENT', 'TRACKING', 'ON'],
    ['GET', `count:${upTo(100)}`],
  ])
  const last = dice.pick<Words>(['BLPOP', `never:${serial}`, 0], ['SUBSCRIBE', `room:${serial}`], ['MULTI'])
  visitor.send([last])
  await sleep(TICK_MILLISECONDS)
  visitor.close()
}

/** Runs at a steady pace until `signal` aborts. Resolves to the number of commands sent. */
export async function runWorkload(port: number, signal: AbortSignal): Promise<number> {
  const [app, subscriber] = await Promise.all([WireClient.connect(port), WireClient.connect(port)])
  await send(app, [['XGROUP', 'CREATE', 'events', 'readers', '$', 'MKSTREAM']])
  await send(subscriber, [['PSUBSCRIBE', 'news:*']])
  subscriber.socket.removeAllListeners('data')
  let [serial, sent] = [0, 0]
  for (let tick = 0; !signal.aborted; tick++) {
    const commands = Array.from({ length: STEPS_PER_TICK }, () => dice.pick(...STEPS)(++serial)).flat()
    await Promise.all([
      send(app, commands),
      tick % TICKS_PER_VISITOR === 0 && visit(port, serial),
      sleep(TICK_MILLISECONDS),
    ])
    sent += commands.length
  }
  app.close()
  subscriber.close()
  return sent
}
