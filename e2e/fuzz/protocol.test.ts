import { once } from 'node:events'
import { connect } from 'node:net'
import { setImmediate } from 'node:timers/promises'
import { expect, test } from 'vitest'
import { seededRandom } from '../../engine/testing/seeded-random'
import { createTestStore } from '../../engine/testing/test-store'
import { encodeCommand } from '../../engine/testing/wire-client'
import { Dice } from '../differential/dice'
import { SEED } from '../support/seed'
import { PATIENCE, STEPS } from './made-up-commands'

const STREAMS = 10 * STEPS
const SPLINTERS = [
  ...['*', '$', '\r', '\n', '\r\n', ' ', '"', "'", '\\', '\\x', '\0', '\xff', '-', '0', '9'],
  ...['*0\r\n', '*-1\r\n', '$-1\r\n', '$0\r\n', '2147483647', '536870912', '99999999999999999999'],
]

/** Commands whose replies tell every word back, so that one which was read wrongly shows. */
function requests(dice: Dice): string {
  const word = () => (dice.chance(0.03) ? 'w'.repeat(dice.pick(16_384, 40_000, 150_000)) : dice.text())
  const request = () => {
    const words = dice.pick(['ECHO', word()], ['SET', 'k', word(), 'GET'], ['RPUSH', 'l', word(), word()])
    if (dice.chance(0.7)) return encodeCommand(words).toString('latin1')
    return `${words.map((each) => JSON.stringify(each.slice(0, 200))).join(' ')}${dice.pick('\r\n', '\n')}`
  }
  return dice.repeat(1, 24, request).join('')
}

function mutated(stream: string, dice: Dice): string {
  // A longer stream could become a line that is too long, which is refused or not by how it arrives, as in Redis.
  if (stream.length > 60_000) return stream
  for (let edits = dice.between(0, 3); edits > 0; edits--) {
    // Mostly just after a mark of the protocol, where a byte matters.
    const marks = [...stream.matchAll(/[*$\r\n"]/g)].map(({ index }) => index + dice.between(0, 2))
    const at = dice.chance(0.8) ? dice.pick(0, ...marks) : dice.between(0, stream.length)
    const added = dice.pick('', dice.pick(...SPLINTERS), String.fromCharCode(dice.between(0, 255)))
    stream = stream.slice(0, at) + added + stream.slice(at + dice.pick(0, 1, 1, 5))
  }
  return stream
}

/** Sends the pieces a turn of the event loop apart, and reads until the store has closed its end. */
async function answerTo(port: number, stream: string, nextPiece: () => number) {
  const socket = connect({ port, host: '127.0.0.1', noDelay: true, allowHalfOpen: true })
  let answer = ''
  socket.setEncoding('latin1').on('data', (text) => (answer += text))
  // The store closes on a protocol error, whatever is still on its way.
  socket.on('error', () => undefined)
  const closed = new Promise<boolean>((resolve) => socket.on('close', resolve))
  await once(socket, 'connect')
  for (let at = 0; at < stream.length && !socket.readableEnded && !socket.destroyed; await setImmediate())
    socket.write(stream.slice(at, (at += nextPiece())), 'latin1')
  socket.end()
  return { wasReset: await closed, answer }
}

test(
  'a damaged stream of requests gets the same answer however it is cut, and harms no other client',
  PATIENCE,
  async () => {
    const dice = new Dice(seededRandom(SEED))
    const { listen, connect: connectClient, call } = createTestStore()
    const [port, bystander] = [await listen(), await connectClient()]
    let refused = 0
    for (let count = 0; count < STREAMS; count++) {
      const stream = mutated(requests(dice), dice)
      const outcomeOf = async (nextPiece: () => number) => {
        call('FLUSHALL')
        const ending = await answerTo(port, stream, nextPiece)
        return { ...ending, data: [call('LRANGE l 0 -1'), call('GET k')] }
      }
      const whole = await outcomeOf(() => Infinity)
      const cut = await outcomeOf(() => dice.between(1, dice.pick(2, 30, 30, stream.length >> 2 || 1)))
      if (whole.answer.includes('Protocol error')) refused++
      const story = JSON.stringify(stream.replace(/w{100,}/g, (run) => `w×${run.length}`))
      expect(cut.data, story).toEqual(whole.data)
      // Closing with input unread resets the connection, which can cut an answer short.
      const shared = Math.min(
        ...[whole, cut].map(({ wasReset, answer }) => (wasReset ? answer.length : Infinity)),
      )
      expect(cut.answer.slice(0, shared), story).toBe(whole.answer.slice(0, shared))
    }
    expect(await bystander.call('INFO clients')).toContain('connected_clients:1\r')
    expect(Math.min(refused, STREAMS - refused)).toBeGreaterThan(STREAMS / 10)
  },
)
