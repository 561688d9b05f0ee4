import type { Source } from '../sources/source'
import { Refusal } from './refusal'
import { sampleCommands } from './sample-commands'

/** Fills database 0, which must be empty: the samples have everyday names that real keys may share. */
export async function loadSampleData(source: Source, now: number): Promise<{ keys: number }> {
  const commands = sampleCommands(now)
  const names = commands.map(([, name = '']) => Buffer.from(name))
  const replies = await source.transact(0, names, async () => {
    if ((await source.run(0, ['DBSIZE'])) !== 0) throw notEmpty()
    return [...commands, ['DBSIZE']]
  })
  if (!replies) throw notEmpty()
  return { keys: Number(replies.at(-1)) }
}

function notEmpty(): Refusal {
  return new Refusal('refused', 'Sample data goes only into an empty database 0, and this one holds keys.')
}
