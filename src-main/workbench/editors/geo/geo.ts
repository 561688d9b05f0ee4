import { distanceBetween, geohashText } from '../../../../engine'
import { t } from '../../../../language'
import type { Area, GeoRow, Located } from '../../../api/editors/geo'
import type { Item } from '../../../api/editors/value'
import { Refusal } from '../../refusal'
import { isItem, readByIndex, rowsIn, withoutRepeats } from '../items'
import type { EditorHandlers, OpenKey, OpenKeyOf } from '../open-key'
import { nameGone, wholeName } from '../scan'
import { coordinatesOf, locate, locateAll } from './geo-members'
import { sceneIn } from './geo-scene'
import { matchesIn } from './geo-search'
import { surveyPositions } from './geo-survey'

export const geoHandlers = (open: OpenKeyOf): EditorHandlers<`geo.${string}`> => ({
  'geo.survey': (ref, window) => surveyPositions(open(ref, 'zset', window)),

  'geo.scene': ({ bounds, across, area, ...ref }, window) =>
    sceneIn(open(ref, 'zset', window), bounds, across, area),

  async 'geo.page'({ range, area, ...ref }, window) {
    const key = open(ref, 'zset', window)
    const size = await key.size()
    const page = { start: range.start, length: size.length }
    if (area) {
      const { members, listed } = await matchesIn(key, area, size)
      const rows = rowsIn(members, range).map((member) => toRow(member, area))
      return { ...page, rows, total: members.length, listed }
    }
    const members = await readByIndex(range, size, async (first, last) =>
      locateAll(await key.read<Buffer[]>('ZRANGE', first, last, 'WITHSCORES')),
    )
    const rows = withoutRepeats(members, (row) => row.member).map((member) => toRow(member, null))
    return { ...page, rows, total: size.length, listed: 'all' }
  },

  async 'geo.find'({ member, area, ...ref }, window) {
    const key = open(ref, 'zset', window)
    const size = await key.size()
    const name = await wholeName(key, member)
    const found = await locateNamed(key, name)
    if (!found) return null
    if (!area) return { ...found, index: await key.read<number | null>('ZRANK', name) }
    const { members } = await matchesIn(key, area, size)
    const index = members.findIndex((match) => isItem(name, match.member))
    return { ...found, index: index < 0 ? null : index }
  },

  async 'geo.measure'(request, window) {
    const key = open(request, 'zset', window)
    const find = async (member: Item): Promise<Located | null> =>
      locateNamed(key, await wholeName(key, member))
    const [from, to] = [await find(request.from), await find(request.to)]
    return from && to && { from, to, metres: distanceBetween(from, to) }
  },

  async 'geo.add'({ member, position, overwrite, ...ref }, window) {
    const key = open(ref, 'zset', window)
    const add = key.command('GEOADD', ...coordinatesOf(position), member)
    await key.edit(async () => {
      const taken = overwrite ? null : await locateNamed(key, Buffer.from(member))
      if (!taken) return [add]
      throw new Refusal(
        'exists',
        t('That member is already at {longitude}, {latitude}, and would be moved.', {
          longitude: taken.longitude.toFixed(6),
          latitude: taken.latitude.toFixed(6),
        }),
      )
    })
    return null
  },

  async 'geo.move'({ member, seen, position, ...ref }, window) {
    const key = open(ref, 'zset', window)
    const name = await wholeName(key, member)
    const move = key.command('GEOADD', ...coordinatesOf(position), name)
    await key.edit(async () => {
      const now = await locateNamed(key, name)
      if (!now) throw nameGone(key)
      // Some servers spell a score one way for ZSCORE and another for GEOSEARCH.
      if (now.score === seen || Number(now.score) === Number(seen)) return [move]
      throw new Refusal('conflict', t('This member has moved since you saw it. Nothing was written.'))
    })
    return null
  },
})

async function locateNamed(key: OpenKey, name: Buffer): Promise<Located | null> {
  const score = await key.read<Buffer | null>('ZSCORE', name)
  return score && locate(name, score)
}

function toRow(member: Located, area: Area | null): GeoRow {
  return { ...member, geohash: geohashText(member), distance: area && distanceBetween(area.centre, member) }
}
