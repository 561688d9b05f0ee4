import { isOutOfMemory, OverMaxmemory, patternTooCostly, processMemory } from '../../engine'
import { t } from '../../language'
import { Refusal } from './refusal'

export function inMegabytes(bytes: number): string {
  return (bytes / 2 ** 20).toLocaleString('en-US', { maximumFractionDigits: 1 })
}

/** In the window's words, if the error is that of one of the engine's limits. `attempt` is a whole clause. */
export function limitRefusal(error: unknown, attempt = t('Cannot go on')): Refusal | undefined {
  if (error === patternTooCostly)
    return new Refusal('refused', t('This pattern takes too long to match. Use a shorter one.'))
  if (error instanceof OverMaxmemory) {
    const sizes = { needed: inMegabytes(error.neededBytes), limit: inMegabytes(error.maxmemory) }
    return new Refusal(
      'refused',
      t('The store would take about {needed} MB, and maxmemory is {limit} MB. Nothing was changed.', sizes),
    )
  }
  if (!isOutOfMemory(error)) return undefined
  const size = inMegabytes(processMemory.mostBytesFor('file'))
  return new Refusal(
    'refused',
    t(
      '{attempt}: out of memory. For such work, Keyglass takes up to {size} MB, counting the keys that it holds already.',
      { attempt, size },
    ),
  )
}
