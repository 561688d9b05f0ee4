import { TARGETS, type Misfit, type Target } from '../../../engine'
import { t } from '../../../language'

/** The engine speaks only English, for the command line. */
export function inWindowWords(misfits: Misfit[], target: Target | undefined): Misfit[] {
  const values = { server: target ? TARGETS[target].name : t('The server') }
  const problems: Record<Misfit['kind'], string> = {
    'field-expiry': t('{server} has no expiry for hash fields, so the fields would stay for good', values),
    'stream-counters': t(
      '{server} does not count the entries that a stream was given, has lost or has delivered',
      values,
    ),
    'consumer-activity': t('{server} does not keep when a consumer last got an entry', values),
    'released-entries': t(
      '{server} has no released entries (XNACK), so they would be pending for a consumer named "released"',
      values,
    ),
    producers: t(
      '{server} has no idempotent producers, so their tokens and settings would be left out',
      values,
    ),
    'minus-zero': t('{server} may turn a score of -0 into 0', values),
    'newer-types': t('{server} has no arrays or vector sets, so their keys would be left out', values),
    modules: t(
      '{server} needs a module for each of these types, and refuses the whole file without it',
      values,
    ),
    libraries: t('{server} has no functions, so the libraries would be left out', values),
    'needs-target': t(
      'Servers disagree on how a stream field or value of exactly 16,378, 2,097,146 or 268,435,450 bytes is stored, so one must be chosen',
    ),
  }
  return misfits.map((misfit) => ({ ...misfit, problem: problems[misfit.kind] }))
}
