import { expect, onTestFinished } from 'vitest'
import type { ServerAddress, ServerSecrets } from '../../src-main/api/server-address'
import { ConnectError, RemoteSource } from '../../src-main/sources/remote'
import type { Timing } from '../../src-main/sources/remote/timing'
import type { Answer } from '../../src-main/sources/source'

interface Login {
  address: ServerAddress
  secrets?: ServerSecrets
}

/** A source that is closed when the test ends. */
export async function open({ address, secrets = {} }: Login, timing?: Partial<Timing>) {
  const source = await RemoteSource.connect(address, secrets, undefined, timing)
  onTestFinished(() => source.close())
  return source
}

export async function unlocked(login: Login, timing?: Partial<Timing>) {
  const source = await open(login, timing)
  source.setReadOnly(false)
  return source
}

export function texts(answer: Answer): unknown {
  return Array.isArray(answer) ? answer.map(texts) : Buffer.isBuffer(answer) ? answer.toString() : answer
}

/** The distinct names, in order. `meanwhile` runs after each step. */
export async function scanAll(source: RemoteSource, meanwhile?: (step: number) => unknown) {
  const names = new Set<string>()
  let cursor = '0'
  let step = 0
  do {
    const [next, keys] = texts(await source.run(0, ['SCAN', cursor, 'COUNT', 20])) as [string, string[]]
    for (const key of keys) names.add(key)
    cursor = next
    await meanwhile?.(step++)
  } while (cursor !== '0')
  return [...names].sort()
}

/** Returns the keys' names, in order. */
export async function fill(source: RemoteSource, count: number) {
  const names = Array.from({ length: count }, (_, at) => `key:${at}`)
  await source.runAll(
    0,
    names.map((name) => ['SET', name, name]),
  )
  return names.sort()
}

/** Grows with each change or state that the source tells of. */
export function linkNews(source: RemoteSource) {
  const news: string[] = []
  source.onLink(({ state }, change) => news.at(-1) === (change ?? state) || news.push(change ?? state))
  return news
}

/** `reason: message`, which must hold none of the secrets. */
export async function failureOf(login: Login, timing?: Partial<Timing>) {
  const error = await open(login, timing).catch((error: unknown) => error)
  if (!(error instanceof ConnectError)) throw error
  for (const secret of Object.values(login.secrets ?? {})) expect(error.message).not.toContain(secret)
  return `${error.reason}: ${error.message}`
}
