import type { consoleMethods } from '../../api/console'
import type { Source } from '../../sources/source'
import type { Handlers } from '../handlers'
import { PerSource } from '../per-source'
import type { Sources } from '../sources'
import type { WindowSession } from '../window-session'
import { readDocs, type CommandDocs } from './command-docs'
import { ConsoleSession } from './console-session'
import { completeKey } from './key-completion'
import { parseScript } from './script'
import { suggest, typingAtEnd } from './suggestions'

export function consoleHandlers(sources: Sources): Handlers<typeof consoleMethods> {
  const sessions = new PerSource((window, name) => new ConsoleSession(name, sources.get(name), window))
  const docs = new WeakMap<Source, Map<string, CommandDocs>>()
  const latestCompletion = new WeakMap<WindowSession, object>()

  async function docsOf(source: Source): Promise<Map<string, CommandDocs>> {
    if (!docs.has(source)) docs.set(source, readDocs(await source.run(0, ['COMMAND', 'DOCS'])))
    return docs.get(source)!
  }

  return {
    'console.parse': ({ text }) => parseScript(text),
    'console.run': ({ source, db, words, confirmed }, window) =>
      sessions.get(window, source).run(db, words, confirmed),
    'console.interrupt': ({ source }, window) => {
      const session = sessions.get(window, source)
      session.interrupt()
      return session.state
    },
    'console.suggest': async ({ source, text }) => suggest(await docsOf(sources.get(source)), text),
    'console.completeKey': (input, window) => {
      latestCompletion.set(window, input)
      const prefix = typingAtEnd(input.text)?.partial
      const isWanted = (): boolean => latestCompletion.get(window) === input
      return prefix ? completeKey(sources.get(input.source), input.db, prefix, isWanted) : []
    },
  }
}
