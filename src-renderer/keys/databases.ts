import { computed, type ComputedRef } from 'vue'
import { tn } from '../../language'
import { useServerFigures } from '../connections/server-figures'
import { useLocalStore } from '../shell/local-store'
import { useTabs } from '../shell/tabs'

/** A server may be set up with millions. The console's SELECT reaches the rest. */
const mostListed = 1024

/** The databases of the current source, as choices for a menu. */
export function useDatabases(): ComputedRef<{ value: number; label: string; figure: string }[]> {
  const store = useLocalStore()
  const tabs = useTabs()
  const server = useServerFigures()
  const keyCounts = computed(() =>
    tabs.server
      ? Array.from(
          { length: Math.min(tabs.server.server.databases, mostListed) },
          (_, db) => server.figures?.keyCounts[db] ?? 0,
        )
      : (tabs.contents?.keyCounts ?? store.status?.keyCounts ?? []),
  )
  return computed(() =>
    keyCounts.value.map((keys, db) => ({
      value: db,
      label: `db${db}`,
      figure: keys > 0 ? tn(keys, '{count} key', '{count} keys') : '',
    })),
  )
}
