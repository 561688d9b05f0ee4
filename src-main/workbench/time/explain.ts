import { LONGEST_CHECKPOINT_NAME, MOST_CHECKPOINTS, FURTHEST_YEARS, TimeError } from '../../../engine'
import { t } from '../../../language'
import { Refusal } from '../refusal'

/** Puts the engine's refusals about checkpoints and the clock in the window's words. */
export async function explained<Result>(work: Promise<Result>): Promise<Result> {
  try {
    return await work
  } catch (error) {
    throw error instanceof TimeError ? refusalFor(error) : error
  }
}

function refusalFor({ reason, detail: cause }: TimeError): Refusal {
  switch (reason) {
    case 'bad-name':
      return new Refusal('invalid', t('A name takes 1 to {most} bytes.', { most: LONGEST_CHECKPOINT_NAME }))
    case 'too-many':
      return new Refusal(
        'invalid',
        t('There are {most} checkpoints already. Delete one first.', { most: MOST_CHECKPOINTS }),
      )
    case 'bad-jump':
      return new Refusal('invalid', t('The clock goes at most {most} years ahead.', { most: FURTHEST_YEARS }))
    case 'missing':
      return new Refusal('gone', t('That checkpoint has been deleted.'))
    case 'damaged':
      return new Refusal(
        'file',
        t('The checkpoint cannot be read, so nothing was changed: {cause}', { cause }),
      )
    case 'disk':
      return new Refusal(
        'file',
        t('The data folder cannot be written, so nothing was changed: {cause}.', { cause }),
      )
    case 'unsaved':
      return new Refusal(
        'file',
        t('The change is in the store, but not yet on the disk: {cause}.', { cause }),
      )
  }
}
