import { t } from '../../../language'
import { Refusal } from '../refusal'

export function keyIsGone(): Refusal {
  return new Refusal('gone', t('The key no longer exists, so nothing was changed.'))
}

export function nameIsTaken(): Refusal {
  return new Refusal('exists', t('A key with that name exists already.'))
}
