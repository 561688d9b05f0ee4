import { t } from '../../../language'
import type { ClientRow } from '../../api/activity'
import type { Command, Source } from '../../sources/source'
import { toExcerpt } from '../editors/items'
import { Refusal } from '../refusal'
import { demand, nodesOf } from './nodes'

const mostClients = 20_000
const mostAwaitedKeys = 8
const longestKey = 1024
const searchedFields = ['id', 'name', 'addr', 'lib-name', 'cmd', 'user']

/** Only the lines on screen are taken apart. */
interface ClientLine {
  node: string
  line: string
}

export interface ClientList {
  lines: ClientLine[]
  skipped: number
}

export async function listClients(source: Source, node: string | null): Promise<ClientList> {
  demand(source, 'CLIENT LIST')
  const list: ClientList = { lines: [], skipped: 0 }
  for (const each of nodesOf(source, node)) {
    const text = ((await each.run(0, ['CLIENT', 'LIST'])) as Buffer).toString('latin1')
    for (const line of text.split('\n')) {
      if (line === '' || (source.nodes && isOwn(line))) continue
      if (list.lines.length < mostClients) list.lines.push({ node: each.address, line })
      else list.skipped++
    }
  }
  return list
}

/** The connections through which Keyglass looks at a server. The local store does not list its own. */
function isOwn(line: string): boolean {
  return fieldOf(line, 'name') === 'keyglass'
}

export function filterClients(lines: ClientLine[], filter: string, onlyBlocked: boolean): ClientLine[] {
  const terms = filter.toLowerCase().split(' ').filter(Boolean)
  return lines.filter(({ line }) => {
    if (onlyBlocked && !isBlocked(line)) return false
    if (terms.length === 0) return true
    const text = searchedFields.map((name) => fieldOf(line, name)).join(' ')
    return terms.every((term) => text.toLowerCase().includes(term))
  })
}

export function clientRows({ waiters }: Source, lines: ClientLine[]): ClientRow[] {
  const blockedIds = lines.flatMap(({ line }) => (isBlocked(line) ? [Number(fieldOf(line, 'id'))] : []))
  const waits = waiters?.of(new Set(blockedIds))
  return lines.map(({ node, line }) => {
    const number = (name: string): number => Number(fieldOf(line, name))
    const wait = waits?.get(number('id'))
    return {
      node,
      id: fieldOf(line, 'id'),
      name: fieldOf(line, 'name').slice(0, longestKey),
      address: fieldOf(line, 'addr'),
      library: `${fieldOf(line, 'lib-name')} ${fieldOf(line, 'lib-ver')}`.trim().slice(0, longestKey),
      db: number('db'),
      ageSeconds: number('age'),
      idleSeconds: number('idle'),
      lastCommand: fieldOf(line, 'cmd')
        .replace(/^NULL$/, '')
        .replace('|', ' '),
      flags: fieldOf(line, 'flags'),
      channels: number('sub') + number('ssub'),
      patterns: number('psub'),
      wait: wait
        ? {
            ...wait,
            keys: wait.keys.slice(0, mostAwaitedKeys).map((key) => toExcerpt(key.view(), longestKey)),
            keyCount: wait.keys.length,
          }
        : null,
    }
  })
}

type Target = { node: string; id: string }

export async function killClient(source: Source, { node, id }: Target, address: string): Promise<void> {
  if (!(await hasEffect(source, node, ['CLIENT', 'KILL', 'ID', id, 'ADDR', address])))
    throw new Refusal('gone', t('That client has disconnected already.'))
}

export async function unblockClient(source: Source, { node, id }: Target): Promise<void> {
  if (!(await hasEffect(source, node, ['CLIENT', 'UNBLOCK', id])))
    throw new Refusal('gone', t('That client is not waiting in a blocking command.'))
}

async function hasEffect(source: Source, node: string, command: Command): Promise<boolean> {
  return (await nodesOf(source, node)[0]!.run(0, command)) !== 0
}

function isBlocked(line: string): boolean {
  return fieldOf(line, 'flags').includes('b')
}

/** No value holds a space. Empty for a field that this server does not have. */
function fieldOf(line: string, name: string): string {
  const at = name === 'id' ? 0 : line.indexOf(` ${name}=`)
  if (at < 0) return ''
  const start = line.indexOf('=', at) + 1
  const end = line.indexOf(' ', start)
  return line.slice(start, end < 0 ? undefined : end)
}
