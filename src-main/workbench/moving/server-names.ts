import { matchesGlob } from '../../../engine'
import type { ExportScope } from '../../api/snapshots'
import type { Source } from '../../sources/source'
import { KeySelection } from '../keys/bulk/key-selection'
import { noFilter, patternOf } from '../keys/key-filter'
import { scanKeys } from '../keys/scan-keys'
import { literalGlob } from '../typed-input'
import { wrapBytes } from '../wrap-bytes'

const keysPerStep = 250

/** The names in a scope, whatever their type, a few at a time and perhaps twice. `passed` is roughly how many were looked at. */
export async function* namesIn(
  server: Source,
  db: number,
  { filter = noFilter, selection }: ExportScope,
): AsyncGenerator<{ names: Buffer[]; passed: number }> {
  const glob = patternOf(filter)
  const selected = selection && new KeySelection(selection)
  const marks = selection?.filter((mark) => mark.selected)
  if (marks?.every(({ kind }) => kind === 'key')) {
    const names = marks
      .map(({ path }) => Buffer.from(path))
      .filter((name) => !glob || matchesGlob(wrapBytes(glob), wrapBytes(name)))
    while (names.length > 0) yield { names: names.splice(0, keysPerStep), passed: keysPerStep }
    return
  }
  const folder = marks?.length === 1 ? Buffer.from(`${literalGlob(marks[0]!.path)}*`, 'latin1') : null
  const scan = scanKeys(server, db, { text: glob ?? folder ?? noFilter.text, glob: true, type: null })
  while (!scan.isDone) {
    const names = await scan.next(keysPerStep)
    yield { names: names.filter((name) => selected?.has(wrapBytes(name)) ?? true), passed: keysPerStep }
  }
}
