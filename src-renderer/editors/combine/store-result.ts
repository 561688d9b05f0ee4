import { t, tn } from '../../../language'
import type { Combination, StoreOutcome } from '../../../src-main/api/editors/combine'
import type { Result } from '../../../src-main/api/method'
import { call } from '../../api/client'
import { showName } from '../../keys/key-name'
import { confirmDanger, type Question } from '../../ui/confirm'
import { formatSize } from '../../ui/format'
import { cancelled } from '../shared/editor'

type Threat = Exclude<StoreOutcome, { stored: number }>

/** Asks before the target is replaced or deleted. Answers with how many members were stored. */
export async function storeResult(
  combination: Combination,
  target: Uint8Array,
  agreed: Threat['would'] | null = null,
): Promise<Result<number>> {
  const result = await call('combine.store', { ...combination, target, agreed })
  if (!result.ok) return result
  if ('stored' in result.value) return { ok: true, value: result.value.stored }
  const agrees = await confirmDanger({
    ...questionOf(result.value),
    effect: 'write',
    subject: showName(target),
  })
  return agrees ? storeResult(combination, target, result.value.would) : cancelled
}

function questionOf(threat: Threat): Question {
  const loss = describeLoss(threat)
  if (threat.would === 'replace')
    return { title: t('Replace this key?'), message: loss, action: t('Replace') }
  const message = `${t('The result is empty, so storing it deletes this key.')} ${loss}`
  return { title: t('Delete this key?'), message, action: t('Delete') }
}

function describeLoss({ type, length }: Threat): string {
  if (length === null) return t('Its value will be lost.')
  if (type === 'string') return t('Its value of {size} will be lost.', { size: formatSize(length) })
  if (type === 'list')
    return tn(length, 'Its {count} element will be lost.', 'Its {count} elements will be lost.')
  if (type === 'hash')
    return tn(length, 'Its {count} field will be lost.', 'Its {count} fields will be lost.')
  if (type === 'stream')
    return tn(length, 'Its {count} entry will be lost.', 'Its {count} entries will be lost.')
  return tn(length, 'Its {count} member will be lost.', 'Its {count} members will be lost.')
}
