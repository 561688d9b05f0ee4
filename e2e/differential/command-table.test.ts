import { expect, onTestFinished, test } from 'vitest'
import { commandTable } from '../../engine/commands'
import { unsupportedFeatureOf } from '../../engine/commands/table/unsupported'
import { createTestStore } from '../../engine/testing/test-store'
import { WireClient } from '../../engine/testing/wire-client'
import { reference, startReference } from '../support/real-server'

async function connectToReference() {
  const redis = await startReference()
  onTestFinished(redis.stop)
  return WireClient.connect(redis.port)
}

/** Redis describes DEBUG as one command, and its CLUSTER has subcommands. KEYGLASS is our own. */
const isComparable = (name: string) => !/^(debug|cluster|keyglass)/.test(name)

test.skipIf(!reference)(
  'each command has the arity, flags, key positions and categories of Redis 8.8',
  async () => {
    const request = [
      'COMMAND',
      'INFO',
      ...commandTable.withSubcommands.map(({ name }) => name).filter(isComparable),
    ]
    const summary = (entries) => entries.map((entry) => JSON.stringify(entry?.slice(0, 7)))
    expect(summary(createTestStore().call(request))).toEqual(
      summary(await (await connectToReference()).call(request)),
    )
  },
)

test.skipIf(!reference)('every command of Redis 8.8 is either here or refused by name', async () => {
  const ours = new Set(commandTable.withSubcommands.map(({ name }) => name))
  const isRefused = (name: string) => [name, name.split('|')[0]].some((each) => unsupportedFeatureOf(each))
  const theirs = await (await connectToReference()).call('COMMAND LIST')
  expect(theirs.filter((name) => isComparable(name) && !ours.has(name) && !isRefused(name))).toEqual([])
})
