import { t } from '../../../language'
import type { SampleNames } from '../../api/store'
import type { Command, Source } from '../../sources/source'
import { Refusal } from '../refusal'
import { sampleCommands } from './sample-commands'

/** Fills database 0, which must be empty: the samples have everyday names that real keys may share. */
export async function loadSampleData(
  source: Source,
  now: number,
): Promise<{ keys: number; names: SampleNames }> {
  const byUse = sampleCommands(now)
  const names = Object.fromEntries(Object.entries(byUse).map(([use, commands]) => [use, keysOf(commands)]))
  const watched = Object.values(names).flatMap((ofUse) => ofUse.map((name) => Buffer.from(name)))
  const replies = await source.transact(0, watched, async () => {
    if ((await source.run(0, ['DBSIZE'])) !== 0) throw notEmpty()
    return Object.values(byUse).flat()
  })
  if (!replies) throw notEmpty()
  return { keys: watched.length, names: names as SampleNames }
}

/** A group's commands name their key later, but never create one. */
function keysOf(commands: Command[]): string[] {
  const creating = commands.filter(([name]) => name !== 'XGROUP' && name !== 'XREADGROUP')
  return [...new Set(creating.map(([, key]) => String(key)))]
}

function notEmpty(): Refusal {
  return new Refusal('refused', t('Sample data goes only into an empty database 0, and this one holds keys.'))
}
