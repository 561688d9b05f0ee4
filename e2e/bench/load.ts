import { pipeline } from 'node:stream/promises'
import { encodeCommand, type Words } from '../../engine/testing/wire-client'
import { cameToRest, run, type Contender } from './contenders'

const VALUE_BYTES = 32
const COMMANDS_PER_CHUNK = 1000

export const VALUE = 'x'.repeat(VALUE_BYTES)

/** As redis-benchmark spells its random numbers. */
export const padded = (index: number) => String(index).padStart(12, '0')

/** Sends `count` commands through `redis-cli --pipe`, which fails if any of them does. */
export async function fill(
  contender: Contender,
  count: number,
  command: (index: number) => Words,
): Promise<void> {
  function* chunks() {
    for (let first = 0; first < count; first += COMMANDS_PER_CHUNK) {
      const length = Math.min(COMMANDS_PER_CHUNK, count - first)
      yield Buffer.concat(Array.from({ length }, (_, index) => encodeCommand(command(first + index))))
    }
  }
  const cli = run('redis-cli', ['-p', String(contender.port), '--pipe'])
  await Promise.all([cli, pipeline(chunks, cli.child.stdin!)])
  await cameToRest(contender)
}

/** The very keys that redis-benchmark's SET and GET pick from. */
export const fillStrings = (contender: Contender, count: number) =>
  fill(contender, count, (index) => ['SET', `key:${padded(index)}`, VALUE])

export interface Load {
  /** One of redis-benchmark's own tests, or a command in which `__rand_int__` is a number below `range`. */
  command: string | string[]
  range: number
  requests: number
  /** Commands that each client sends before it reads. */
  depth: number
}

/** Requests a second, from redis-benchmark's 50 clients. It fails on an error reply. */
export async function rateOf(
  contender: Contender,
  { command, range, requests, depth }: Load,
): Promise<number> {
  const options = `-p ${contender.port} -c 50 -P ${depth} -n ${requests} -r ${range} -d ${VALUE_BYTES} --csv`
  const work = typeof command === 'string' ? ['-t', command] : command
  const { stdout } = await run('redis-benchmark', [...options.split(' '), ...work])
  await cameToRest(contender)
  // A script may hold quotes, so the columns are counted from the end.
  return Number(stdout.trim().split('","').at(-7))
}
