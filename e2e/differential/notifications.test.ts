import { expect, onTestFinished, test } from 'vitest'
import { createTestStore } from '../../engine/testing/test-store'
import { WireClient, type Words } from '../../engine/testing/wire-client'
import { reference, startReference } from '../support/real-server'
import { SEED } from '../support/seed'
import { families } from './families'
import { generateScript } from './family'
import { send } from './transcript'

/** When every write of a BITFIELD fails, Redis still lengthens the string but announces nothing. Keyglass does. */
const isKnownDifference = (line: string) => /^BITFIELD .*FAIL.* → \d+:setbit/i.test(line)

const SEPARATOR = '__keyevent@separator'

/** Runs the script through `run`, and returns the keyspace events that each command caused. */
async function eventsOf(
  port: number,
  script: Words[],
  run: (client: WireClient, index: number) => Promise<unknown>,
) {
  const [client, subscriber] = [await WireClient.connect(port), await WireClient.connect(port)]
  await client.call('CONFIG SET notify-keyspace-events EA')
  await subscriber.call('PSUBSCRIBE __keyevent@*')
  const events = []
  for (const [index, command] of script.entries()) {
    await Promise.all([run(client, index), client.call(['PUBLISH', SEPARATOR, ''])])
    const heard = []
    for (
      let message;
      (message = (await subscriber.next()).items.map(({ bytes }) => bytes.toString('latin1')))[2] !==
      SEPARATOR;
    ) {
      heard.push(`${message[2].replace(/__keyevent@|__/g, '')} ${message[3]}`)
    }
    events.push(`${command.join(' ')} → ${heard.join(', ')}`)
  }
  return events
}

test.skipIf(!reference).each(Object.keys(families).filter((name) => !families[name].bare))(
  '%s send the keyspace notifications that Redis 8.8 does',
  async (name) => {
    const script = generateScript(families[name], SEED, 800)
    const redis = await startReference()
    onTestFinished(redis.stop)
    await (await WireClient.connect(redis.port)).call('DEBUG SET-ACTIVE-EXPIRE 0')
    const times = []
    const theirs = await eventsOf(
      redis.port,
      script,
      async (client, index) => ([times[index]] = await send(client, script[index], false)),
    )
    const store = createTestStore()
    const ours = await eventsOf(await store.listen(), script, (client, index) => {
      store.clock.time = times[index] || store.clock.time
      return send(client, script[index], false)
    })
    expect(
      ours
        .map((line, index) => [line, theirs[index]])
        .filter(([a, b]) => a !== b && !isKnownDifference(a))
        .slice(0, 6),
    ).toEqual([])
  },
)
