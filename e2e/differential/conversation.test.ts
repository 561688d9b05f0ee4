import { expect, onTestFinished, test } from 'vitest'
import { seededRandom } from '../../engine/testing/seeded-random'
import { createTestStore } from '../../engine/testing/test-store'
import { WireClient, type Words } from '../../engine/testing/wire-client'
import { reference, startReference } from '../support/real-server'
import { SEED } from '../support/seed'
import { Dice } from './dice'
import { readRecording, record } from './transcript'
import { toWireReply } from './wire-reply'

// Several clients take turns, and after each turn everything that any of them has received is compared.

const CLIENTS = 3
const END_OF_TURN = 'end-of-turn'

const channel = (dice: Dice) => dice.pick('news', 'sport', '__redis__:invalidate', '\xff')
const key = (dice: Dice) => dice.pick('a', 'user:1', 'user:2', 'cart:1')
/** `@1` stands for the id of client 1. */
const clientId = (dice: Dice) => `@${dice.between(0, CLIENTS - 1)}`
const write = (dice: Dice) =>
  dice.pick(['SET', key(dice), 1], ['DEL', key(dice)], ['APPEND', key(dice), 'x'], ['SETNX', key(dice), 1])
const read = (dice: Dice) =>
  dice.pick(['GET', key(dice)], ['MGET', key(dice), key(dice)], ['EXISTS', key(dice)])
const publish = (dice: Dice) => [dice.pick('PUBLISH', 'PUBLISH', 'SPUBLISH'), channel(dice), dice.text()]
const trackingOptions = (dice: Dice) => [
  ...dice.maybe(['REDIRECT', clientId(dice)]),
  ...dice.maybe(
    'OPTIN',
    'OPTOUT',
    'BCAST',
    ['BCAST', 'PREFIX', dice.pick('user:', 'cart:', 'u')],
    ['PREFIX', 'a'],
  ),
  ...dice.maybe('NOLOOP'),
]

const TURNS: ((dice: Dice) => Words[])[] = [
  (dice) => [dice.pick(['HELLO', 3], ['HELLO', 3], ['HELLO', 2], ['RESET'])],
  (dice) => [
    [
      dice.pick('SUBSCRIBE', 'SSUBSCRIBE', 'UNSUBSCRIBE', 'SUNSUBSCRIBE'),
      ...dice.repeat(1, 2, () => channel(dice)),
    ],
  ],
  (dice) => [[dice.pick('PSUBSCRIBE', 'PUNSUBSCRIBE'), dice.pick('n*', 's?ort')]],
  // Redis leaves several channels in no fixed order, so one at most is left for the bare form.
  () => [['UNSUBSCRIBE', 'news', 'sport', '\xff'], ['UNSUBSCRIBE'], ['PUNSUBSCRIBE', 'n*'], ['PUNSUBSCRIBE']],
  (dice) => [publish(dice)],
  (dice) => [
    [
      'PUBSUB',
      ...dice.pick(
        ['NUMPAT'],
        ['NUMSUB', channel(dice), 'x'],
        ['SHARDNUMSUB', channel(dice)],
        ['CHANNELS', 'n*'],
        ['SHARDCHANNELS', 's*'],
      ),
    ],
  ],
  (dice) => [['CLIENT', 'TRACKING', dice.pick('ON', 'ON', 'OFF'), ...trackingOptions(dice)]],
  (dice) => [['CLIENT', 'CACHING', dice.pick('YES', 'NO')], read(dice), read(dice)],
  (dice) => [['CLIENT', dice.pick('TRACKINGINFO', 'GETREDIR')]],
  (dice) => [read(dice)],
  (dice) => [read(dice), write(dice)],
  (dice) => [write(dice)],
  (dice) => [dice.chance(0.2) ? ['FLUSHALL'] : ['PING']],
  (dice) => [['MULTI'], read(dice), dice.pick(write, publish)(dice), read(dice), ['EXEC']],
  (dice) => [
    ['CLIENT', 'REPLY', dice.pick('OFF', 'SKIP')],
    dice.pick(write, publish)(dice),
    ['PING'],
    ['CLIENT', 'REPLY', 'ON'],
  ],
]

const isInvalidation = (reply: string) => Number(/^\[">","\$(invalidate|tracking-redir-broken)"/.test(reply))

function generateTurns(seed: number, count: number) {
  const dice = new Dice(seededRandom(seed))
  return Array.from({ length: count }, () => ({
    speaker: dice.between(0, CLIENTS - 1),
    commands: dice.pick(...TURNS)(dice),
  }))
}

async function converse(port: number, turns: ReturnType<typeof generateTurns>): Promise<string[]> {
  // Ids differ between servers, so they are made large enough to tell from any count, and replaced.
  for (let left = 50; left > 0; left--) (await WireClient.connect(port)).close()
  const clients = []
  const ids: string[] = []
  while (clients.length < CLIENTS) {
    clients.push(await WireClient.connect(port))
    ids.push(String(await clients.at(-1).call('CLIENT ID')))
  }
  const hear = async (client: WireClient) => {
    client.send([['PING', END_OF_TURN]])
    const heard = []
    for (let reply; !(reply = JSON.stringify(toWireReply(await client.next()))).includes(END_OF_TURN);) {
      heard.push(
        reply.includes('"$proto"')
          ? 'hello'
          : reply.replace(/":(\d+)"/g, (whole, id) => (ids.includes(id) ? `@${ids.indexOf(id)}` : whole)),
      )
    }
    return heard
  }
  const transcript = []
  for (const { speaker, commands } of turns) {
    clients[speaker].send(
      commands.map((words) => words.map((word) => (/^@\d$/.test(word) ? ids[word[1]] : word))),
    )
    const spoken = await hear(clients[speaker])
    const heard = []
    for (const [index, client] of clients.entries()) {
      const all = [...(index === speaker ? spoken : []), ...(await hear(client))]
      // An invalidation may come before or after the reply to the command that caused it.
      heard.push(all.toSorted((a, b) => isInvalidation(a) - isInvalidation(b)).join(' '))
    }
    transcript.push(
      `${speaker}: ${commands.map((words) => words.join(' ')).join('; ')} → ${heard.join(' | ')}`,
    )
  }
  return transcript
}

async function converseWithReference(turns) {
  const server = await startReference()
  onTestFinished(server.stop)
  return converse(server.port, turns)
}

async function expectSameConversation(turns, expected: string[]) {
  const ours = await converse(await createTestStore().listen(), turns)
  expect(
    ours
      .map((turn, index) => [turn, expected[index]])
      .filter(([a, b]) => a !== b)
      .slice(0, 5),
  ).toEqual([])
}

test('pub/sub and client tracking go as in the recording of Redis 8.8', async () => {
  const turns = generateTurns(1, 800)
  const script = turns.flatMap(({ commands }) => commands)
  if (process.env.KEYGLASS_RECORD) record('conversation', script, await converseWithReference(turns))
  await expectSameConversation(turns, readRecording('conversation', script))
})

test.skipIf(!reference)('pub/sub and client tracking go as with a live Redis 8.8', async () => {
  const turns = generateTurns(SEED, 2000)
  await expectSameConversation(turns, await converseWithReference(turns))
})
