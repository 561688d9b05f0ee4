import type { ConsoleEvents, ConsoleOutcome } from '../../src-main/api/console'
import type { Source } from '../../src-main/sources/source'
import { consoleHandlers } from '../../src-main/workbench/console'
import { parseScript } from '../../src-main/workbench/console/script'
import { treeHandlers } from '../../src-main/workbench/keys/tree/tree-handlers'
import { createTestWindow } from '../../src-main/workbench/testing/test-window'
import { trafficHandlers } from '../../src-main/workbench/traffic'

/** The dock's services, as a window on `source` calls them. */
export function windowOn(source: Source) {
  const window = createTestWindow((sources) => ({
    ...consoleHandlers(sources, treeHandlers(sources)['keys.find']),
    ...trafficHandlers(sources),
  }))
  window.sources.add('server', source)
  const ask = (name: string, input = {}) => window.ask(name, { source: 'server', ...input })
  const run = (line: string, options = {}) =>
    ask('console.run', { db: 0, words: parseScript(line)[0]!.words, ...options }) as Promise<
      Extract<ConsoleOutcome, { state: 'replied' }>
    >
  return {
    ask,
    run,
    events: window.events,
    /** What the console prints for each line. */
    async type(...lines: string[]) {
      const printed: string[] = []
      for (const line of lines)
        printed.push(...(await run(line, { confirmed: true })).replies.map(({ text }) => text))
      return printed
    },
    /** The messages that the console has printed so far. */
    printed: () =>
      window.events
        .flatMap(([, payload]) => (payload as Partial<ConsoleEvents['console.messages']>).messages ?? [])
        .map(({ text }) => text)
        .join('\n'),
    rows: async (method: 'monitor.rows' | 'pubsub.rows') =>
      ((await ask(method, { range: { start: 0, count: 50 }, anchor: null })) as { rows: unknown[] }).rows,
  }
}
