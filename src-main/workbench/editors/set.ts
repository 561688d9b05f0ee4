import { t } from '../../../language'
import { orOlder } from '../browsing/abilities'
import { Refusal } from '../refusal'
import { toItem, withoutRepeats } from './items'
import { pageOfNames } from './name-pages'
import type { EditorHandlers, OpenKey, OpenKeyOf } from './open-key'
import { nameGone, removeNames } from './scan'
import type { Slot } from './slot'

export const setHandlers = (open: OpenKeyOf): EditorHandlers<`set.${string}`> => ({
  'set.page'(request, window) {
    const key = open(request, 'set', window)
    return pageOfNames(key, request, { filter: request.filter, scope: 'names' }, async (members) => {
      const present = await membership(key, members)
      return withoutRepeats(members.filter((_, at) => present[at]).map(toItem), (member) => member)
    })
  },

  async 'set.add'({ member, ...ref }, window) {
    const key = open(ref, 'set', window)
    const [added] = await key.edit(() => [key.command('SADD', member)])
    if (!added) throw new Refusal('invalid', t('The set already has this member.'))
    key.forgetIndexes()
    return null
  },

  'set.delete': ({ members, ...ref }, window) => removeNames(open(ref, 'set', window), 'SREM', members),
})

/** 1 for each that is a member, else 0. */
export function membership(key: OpenKey, members: Buffer[]): Promise<number[]> {
  return orOlder(
    key.source,
    'SMISMEMBER',
    () => key.read<number[]>('SMISMEMBER', ...members),
    () => key.readAll<number[]>(members.map((member) => key.command('SISMEMBER', member))),
  )
}

export function setMemberSlot(key: OpenKey, member: Buffer): Slot {
  return {
    async read() {
      if (!(await key.read('SISMEMBER', member))) throw nameGone(key)
      return member
    },
    async write(renamed, overwrite) {
      if (!overwrite && (await key.read('SISMEMBER', renamed))) {
        throw new Refusal('exists', t('The set already has that member, so the two would become one.'))
      }
      // Adding comes first: an emptied set would lose its expiry.
      return [key.command('SADD', renamed), key.command('SREM', member)]
    },
    renames: true,
  }
}
