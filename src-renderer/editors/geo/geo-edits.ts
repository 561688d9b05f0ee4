import { useMessage } from 'naive-ui'
import { t } from '../../../language'
import type { Located, Position } from '../../../src-main/api/editors/geo'
import type { Result } from '../../../src-main/api/method'
import { call } from '../../api/client'
import { excerptToText, textToBytes } from '../../ui/bytes'
import { askingToOverwrite, invalid, useEditor, type FormField } from '../shared/editor'
import { formatDistance, useUnit } from './distances'
import { formatDegrees, metresBetween, parsePosition } from './positions'

interface GeoEdits {
  /** `onAdded` gets the new member's name. */
  showAddForm: (at: Position, onAdded: (name: string) => unknown) => void
  showMoveForm: (seen: Located) => void
  moveToTyped: (seen: Located, longitude: string, latitude: string) => Promise<Result<unknown>>
  drop: (seen: Located, at: Position) => Promise<void>
}

const notAPosition = invalid(t('Longitude and latitude are decimal degrees, such as -9.1393 and 38.7223.'))

function positionFields({ longitude, latitude }: Position): FormField[] {
  return [
    { label: t('Longitude'), initial: formatDegrees(longitude) },
    { label: t('Latitude'), initial: formatDegrees(latitude) },
  ]
}

export function useGeoEdits(): GeoEdits {
  const editor = useEditor()
  const message = useMessage()
  const unit = useUnit()

  const move = ({ member, score }: Located, position: Position): Promise<Result<unknown>> =>
    call('geo.move', { ...editor.key, member, seen: score, position })

  async function moveToTyped(seen: Located, longitude: string, latitude: string): Promise<Result<unknown>> {
    const position = parsePosition(longitude, latitude)
    const result = position ? await move(seen, position) : notAPosition
    editor.refresh()
    return result
  }

  return {
    moveToTyped,

    showAddForm: (at, onAdded) =>
      editor.showForm({
        title: t('Add member'),
        fields: [{ label: t('Member') }, ...positionFields(at)],
        action: t('Add'),
        async submit(name, longitude, latitude) {
          const position = parsePosition(longitude, latitude)
          if (!position) return notAPosition
          const result = await askingToOverwrite(name, (overwrite) =>
            call('geo.add', { ...editor.key, member: textToBytes(name), position, overwrite }),
          )
          if (result.ok) await onAdded(name)
          return result
        },
      }),

    showMoveForm: (seen) =>
      editor.showForm({
        title: t('Move member'),
        subject: excerptToText(seen.member),
        fields: positionFields(seen),
        action: t('Move'),
        submit: (longitude, latitude) => moveToTyped(seen, longitude, latitude),
      }),

    async drop(seen, at) {
      const result = await move(seen, at)
      const distance = formatDistance(metresBetween(seen, at), unit.value)
      if (result.ok)
        message.success(t('Moved {name} by {distance}.', { name: excerptToText(seen.member), distance }))
      else message.warning(result.error.message)
      editor.refresh()
    },
  }
}
