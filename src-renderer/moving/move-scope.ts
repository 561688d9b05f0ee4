import { computed, reactive } from 'vue'
import { t } from '../../language'
import type { Input } from '../../src-main/api'
import { useKeySelection } from '../keys/key-selection'
import { useWorkspace } from '../shell/workspace'
import { scopeChoices, type ScopeName } from '../snapshots/export-scopes'
import { textToBytes } from '../ui/bytes'

/** Which keys to move, as the user is choosing them. */
export interface MoveScope {
  source: string
  db: number
  name: ScopeName | 'pattern'
  pattern: string
  /** What the key tree has to offer comes only with its own database. */
  readonly choices: { value: MoveScope['name']; label: string }[]
  readonly chosen: Input<'pull.read'>['scope']
}

/** It starts on the database in front, if that is in one of `sources`, and else on `fallback`. */
export function useMoveScope(
  sources: string[],
  fallback: { source: string; db: number },
  asked?: ScopeName,
  path?: Uint8Array,
): MoveScope {
  const front = useWorkspace().database
  const isInFront = sources.includes(front.source)
  const ofTree = scopeChoices(asked, path).filter(({ scope }) => scope.filter ?? scope.selection)
  const first = asked ?? (useKeySelection().count ? 'selection' : 'filter')
  const offered = computed(() => (state.source === front.source && state.db === front.db ? ofTree : []))
  const state: MoveScope = reactive({
    ...(isInFront ? front : fallback),
    name: isInFront && ofTree.some(({ value }) => value === first) ? first : ('pattern' as const),
    pattern: '',
    choices: computed(() => [
      { value: 'pattern' as const, label: t('Those that match a pattern') },
      ...offered.value,
    ]),
    chosen: computed(() => {
      const filter = { text: textToBytes(state.pattern), glob: true, type: null }
      const scope = offered.value.find(({ value }) => value === state.name)?.scope ?? { filter }
      return { ...scope, source: state.source, db: state.db }
    }),
  })
  return state
}
