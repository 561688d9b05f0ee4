import { computed, type ComputedRef } from 'vue'
import { tn } from '../../language'
import { useLocalStore } from '../shell/local-store'
import { useTabs } from '../shell/tabs'

/** The databases of the current source, as choices for a menu. */
export function useDatabases(): ComputedRef<{ value: number; label: string; figure: string }[]> {
  const store = useLocalStore()
  const tabs = useTabs()
  return computed(() =>
    (tabs.contents?.keyCounts ?? store.status?.keyCounts ?? []).map((keys, db) => ({
      value: db,
      label: `db${db}`,
      figure: keys > 0 ? tn(keys, '{count} key', '{count} keys') : '',
    })),
  )
}
