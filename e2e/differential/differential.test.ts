import { isDeepStrictEqual } from 'node:util'
import { describe, expect, test } from 'vitest'
import { createTestStore } from '../../engine/testing/test-store'
import type { Words } from '../../engine/testing/wire-client'
import { reference } from '../support/real-server'
import { SEED } from '../support/seed'
import { COMPARED_BY_PROPERTY } from './compared-by-property'
import { families } from './families'
import { generateScript } from './family'
import { askReference, readRecording, record, send, type Outcome } from './transcript'
import { toWireReply, type WireReply } from './wire-reply'

const RECORDED_STEPS = 1200
const LIVE_STEPS = Number(process.env.KEYGLASS_STEPS ?? 4000)
const MOST_REPORTED = 8

/** Sends the script to Keyglass, and describes where its replies are not Redis's. */
async function differences(script: Words[], expected: Outcome[], bare: boolean): Promise<string[]> {
  const store = createTestStore()
  const client = await store.connect()
  const asker = store.engine.connect()
  const ask = (...words: string[]) =>
    toWireReply(asker.call(words.map((word) => Buffer.from(word, 'latin1'))))
  const found: string[] = []
  for (const [index, command] of script.entries()) {
    const [time, theirs] = expected[index]!
    if (time) store.clock.time = time
    const [, ours] = await send(client, command, bare)
    const words = command.map(String)
    const [name, subcommand] = words.map((word) => word.toUpperCase())
    if (name === 'SELECT' && ours === '+OK') ask(...words)
    const property = COMPARED_BY_PROPERTY[`${name} ${subcommand}`] ?? COMPARED_BY_PROPERTY[name!]
    const reduce = (reply: WireReply) =>
      property && reply[0] !== '-' && reply !== '+QUEUED' ? property(reply, { words, ask }) : reply
    if (isDeepStrictEqual(reduce(ours), reduce(theirs))) continue
    const show = (value: unknown) => JSON.stringify(value).slice(0, 600)
    if (
      found.push(`#${index} ${show(words)}\n  Redis:    ${show(theirs)}\n  Keyglass: ${show(ours)}`) ===
      MOST_REPORTED
    )
      break
  }
  return found
}

for (const [name, family] of Object.entries(families)) {
  const bare = family.bare ?? false

  describe.each([2, 3])(`${name} in RESP%i`, (protocol) => {
    const scriptOf = (seed: number, steps: number) => [
      ['HELLO', protocol],
      ...generateScript(family, seed + protocol, steps),
    ]

    test('answer as in the recording of Redis 8.8', async () => {
      const script = scriptOf(0, RECORDED_STEPS)
      const recording = `${name}-resp${protocol}`
      if (process.env.KEYGLASS_RECORD) record(recording, script, await askReference(script, bare))
      expect((await differences(script, readRecording(recording, script), bare)).join('\n')).toBe('')
    })

    test.skipIf(!reference)('answer as a live Redis 8.8 does', async () => {
      const script = scriptOf(SEED * 2, LIVE_STEPS)
      expect((await differences(script, await askReference(script, bare), bare)).join('\n')).toBe('')
    })
  })
}
