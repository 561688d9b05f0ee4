import type { Methods } from '../../api'
import type { consoleMethods } from '../../api/console'
import type { Source } from '../../sources/source'
import type { Handlers } from '../handlers'
import { PerSource } from '../per-source'
import type { Sources } from '../sources'
import { readDocs, type CommandDocs } from './command-docs'
import { ConsoleSession } from './console-session'
import { spellWord } from './quoting'
import { parseScript } from './script'
import { suggest, typingAtEnd } from './suggestions'

const mostNames = 50
const longestName = 512

export function consoleHandlers(
  sources: Sources,
  findKeys: Handlers<Methods>['keys.find'],
): Handlers<typeof consoleMethods> {
  const sessions = new PerSource((window, name) => new ConsoleSession(name, sources.get(name), window))
  const docs = new WeakMap<Source, Map<string, CommandDocs>>()

  async function docsOf(source: Source): Promise<Map<string, CommandDocs>> {
    if (!docs.has(source)) docs.set(source, await fetchDocs(source))
    return docs.get(source)!
  }

  /** Before Redis 7 a server cannot describe its commands, and the local store's descriptions stand in. */
  async function fetchDocs(source: Source): Promise<Map<string, CommandDocs>> {
    try {
      return readDocs(await source.run(0, ['COMMAND', 'DOCS']))
    } catch (error) {
      if (!source.lacks?.('COMMAND DOCS')) throw error
      return offeredBy(source, await docsOf(sources.get('local')))
    }
  }

  return {
    'console.parse': ({ text }) => parseScript(text),
    'console.run': (request, window) => sessions.get(window, request.source).run(request),
    'console.interrupt': ({ source }, window) => {
      const session = sessions.get(window, source)
      session.interrupt()
      return session.state
    },
    'console.suggest': async ({ source, text }) => suggest(await docsOf(sources.get(source)), text),
    'console.completeKey': async ({ text: typed, ...database }, window) => {
      const text = typingAtEnd(typed)?.partial
      if (!text || text.length > longestName) return []
      const { keys } = await findKeys({ ...database, text, limit: mostNames }, window)
      return keys
        .map(({ key }) => Buffer.from(key))
        .filter((name) => name.length <= longestName && name.subarray(0, text.length).equals(text))
        .map((name) => ({ text: spellWord(name) }))
    },
  }
}

function offeredBy(source: Source, docs: Map<string, CommandDocs>, prefix = ''): Map<string, CommandDocs> {
  return new Map(
    [...docs]
      .filter(([name]) => !source.lacks?.(prefix + name))
      .map(([name, each]) => [
        name,
        { ...each, subcommands: offeredBy(source, each.subcommands, `${name} `) },
      ]),
  )
}
