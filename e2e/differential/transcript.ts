import { createHash } from 'node:crypto'
import { readFileSync, writeFileSync } from 'node:fs'
import { brotliCompressSync, brotliDecompressSync } from 'node:zlib'
import { onTestFinished } from 'vitest'
import { WireClient, type Words } from '../../engine/testing/wire-client'
import { startReference } from '../support/real-server'
import { toWireReply, type WireReply } from './wire-reply'

/** What a server answered to one command, and at which Unix millisecond it ran it (0 when not known). */
export type Outcome = [time: number, reply: WireReply]

/** Redis holds its clock still in a transaction, so TIME there is exactly the command's own time. */
export async function send(client: WireClient, command: Words, bare: boolean): Promise<Outcome> {
  if (bare) return [0, toWireReply((await client.pipeline([command]))[0]!)]
  const [, , queued, executed] = await client.pipeline([['MULTI'], ['TIME'], command, ['EXEC']])
  if (queued!.type === 'error') return [0, toWireReply(queued!)]
  const [, [, seconds, microseconds], reply] = toWireReply(executed!) as [string, string[], WireReply]
  return [Number(seconds!.slice(1)) * 1000 + Math.floor(Number(microseconds!.slice(1)) / 1000), reply]
}

export async function askReference(script: Words[], bare: boolean): Promise<Outcome[]> {
  const server = await startReference()
  // Also when the test times out.
  onTestFinished(server.stop)
  try {
    const client = await WireClient.connect(server.port)
    // Keys then expire only when a command meets them, as in a store whose timers never fire.
    await client.call('DEBUG SET-ACTIVE-EXPIRE 0')
    return await Promise.all(script.map((command) => send(client, command, bare)))
  } finally {
    await server.stop()
  }
}

const pathOf = (name: string) => new URL(`recorded/${name}.json.br`, import.meta.url)
const digestOf = (script: Words[]) =>
  createHash('sha256')
    .update(script.map((words) => words.join(' ')).join('\n'))
    .digest('hex')

export function record(name: string, script: Words[], outcomes: unknown[]): void {
  writeFileSync(pathOf(name), brotliCompressSync(JSON.stringify({ script: digestOf(script), outcomes })))
}

export function readRecording<Item = Outcome>(name: string, script: Words[]): Item[] {
  const recording = JSON.parse(brotliDecompressSync(readFileSync(pathOf(name))).toString())
  if (recording.script !== digestOf(script))
    throw new Error(`The ${name} commands have changed: run with KEYGLASS_RECORD=1`)
  return recording.outcomes
}
