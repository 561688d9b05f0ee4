import { resolve } from 'node:path'
import { fileURLToPath } from 'node:url'
import { inspect } from 'node:util'
import type { ServerPlan } from './calls'

/** Checks what a caller without types may have passed. */
export function planOf(options: unknown): ServerPlan {
  if (!isRecord(options)) throw wrong('The options', 'an object such as { port: 6380 }', options)
  const { port = 0, host = '127.0.0.1', settings = {}, snapshot, ui = false, ...others } = options
  const [unknown] = Object.keys(others)
  if (unknown !== undefined) {
    throw new TypeError(
      `There is no option named ${unknown}. The options are port, host, snapshot, ui, ` +
        "and settings, which takes Redis's own.",
    )
  }
  if (typeof port !== 'number' || !Number.isInteger(port) || port < 0 || port > 65535)
    throw wrong('port', 'a whole number from 0 to 65535', port)
  if (typeof host !== 'string' || host === '') throw wrong('host', 'an address', host)
  if (typeof ui !== 'boolean') throw wrong('ui', 'true or false', ui)
  return {
    port,
    host,
    ui,
    settings: settingsOf(settings),
    snapshot: snapshot === undefined ? undefined : pathOf(snapshot),
  }
}

export function checkedName(name: unknown): string {
  if (typeof name !== 'string') throw wrong("A checkpoint's name", 'a string', name)
  return name
}

function settingsOf(settings: unknown): ServerPlan['settings'] {
  if (!isRecord(settings)) throw wrong('settings', "an object such as { maxmemory: '10mb' }", settings)
  return Object.entries(settings).map(([name, value]) => {
    if (typeof value === 'string' || typeof value === 'number') return [name, String(value)]
    throw wrong(`The setting ${name}`, 'a string or a number', value)
  })
}

function pathOf(snapshot: unknown): string {
  const { href } = Object(snapshot) as { href?: unknown }
  const name = href ?? snapshot
  if (typeof name === 'string' && name.startsWith('file:')) return fileURLToPath(name)
  if (typeof snapshot === 'string' && snapshot !== '') return resolve(snapshot)
  throw wrong('snapshot', 'a path or a file: URL', name)
}

/** Not by prototype, since a test runner may have made the object in another realm. */
function isRecord(value: unknown): value is Record<string, unknown> {
  return Object.prototype.toString.call(value) === '[object Object]'
}

function wrong(subject: string, expected: string, value: unknown): TypeError {
  return new TypeError(`${subject} must be ${expected}, not ${inspect(value, { depth: 0 })}.`)
}
