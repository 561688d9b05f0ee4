import { computed, ref, shallowRef, watch, type ComputedRef, type Ref, type ShallowRef } from 'vue'
import type { Located, Position } from '../../../src-main/api/editors/geo'
import type { Item } from '../../../src-main/api/editors/value'
import { call } from '../../api/client'
import { identityOf } from '../shared/cells'
import { useEditor } from '../shared/editor'
import { useReading } from '../shared/reading'

export interface Measured {
  from: Position
  to: Position
  metres: number
}

interface GeoSelection {
  chosen: ShallowRef<Item | null>
  /** The chosen member as it is now. */
  selected: ComputedRef<Located | null>
  isMeasuring: Ref<boolean>
  /** While measuring: the member that was chosen first. */
  origin: Readonly<ShallowRef<Item | null>>
  /** From `origin` to the chosen member. */
  measured: ComputedRef<Measured | null>
}

export function useGeoSelection(): GeoSelection {
  const { key } = useEditor()
  const chosen = shallowRef<Item | null>(null)
  const isMeasuring = ref(false)
  const origin = shallowRef<Item | null>(null)
  const nothing = { ok: true, value: null } as const

  watch(
    [isMeasuring, chosen],
    () => (origin.value = isMeasuring.value ? (origin.value ?? chosen.value) : null),
  )

  const found = useReading(
    () => (chosen.value ? call('geo.find', { ...key, member: chosen.value, area: null }) : nothing),
    chosen,
  )
  const measuring = useReading(
    () => {
      const [from, to] = [origin.value, chosen.value]
      return from && to && identityOf(from) !== identityOf(to)
        ? call('geo.measure', { ...key, from, to })
        : nothing
    },
    origin,
    chosen,
  )

  return {
    chosen,
    selected: computed(() => (found.failure ? null : (found.value ?? null))),
    isMeasuring,
    origin,
    measured: computed(() => (measuring.failure ? null : (measuring.value ?? null))),
  }
}
