import { t } from '../../../language'
import type { encodingMethods } from '../../api/encoding'
import { latin1Of } from '../../sources/replies'
import { SourceError, type Answer, type Source } from '../../sources/source'
import type { Handlers } from '../handlers'
import { Refusal } from '../refusal'
import type { Sources } from '../sources'
import { explainEncoding } from './explain-encoding'

export function encodingHandlers(sources: Sources): Handlers<typeof encodingMethods> {
  return {
    'encoding.explain': (ref) => explainEncoding(sources.get(ref.source), ref),
    'encoding.changeSetting': ({ source, seen, ...setting }) =>
      changeSetting(sources.get(source), setting, seen),
  }
}

export async function changeSetting(
  source: Source,
  { name, value }: { name: string; value: string },
  seen: string,
): Promise<null> {
  const current = latin1Of(((await source.run(0, ['CONFIG', 'GET', name])) as Answer[])[1])
  if (current !== seen) {
    const message = t('An app has set it to {current} in the meantime, so nothing was changed.', { current })
    throw new Refusal('conflict', message)
  }
  try {
    await source.run(0, ['CONFIG', 'SET', name, value])
    return null
  } catch (error) {
    const reason =
      error instanceof SourceError && /^ERR CONFIG SET failed .*? - (.*)/.exec(error.message)?.[1]
    if (!reason) throw error
    throw new Refusal('invalid', t('The store does not take “{value}”: {reason}.', { value, reason }))
  }
}
