<script setup lang="ts">
import { Flag, GitCompareArrows, History, Trash2 } from '@lucide/vue'
import { effectScope, onWatcherCleanup, watchEffect } from 'vue'
import { t } from '../../language'
import type { CheckpointRow } from '../../src-main/api/time'
import CompareDialog from '../compare/CompareDialog.vue'
import { useAction } from '../shell/actions'
import { useCheckpointDeletion, useCheckpoints } from './checkpoints'
import RestoreDialog from './RestoreDialog.vue'
import SaveDialog from './SaveDialog.vue'

/** Older ones are on the page only. */
const mostInPalette = 5

const checkpoints = useCheckpoints()
const remove = useCheckpointDeletion()
const close = (): null => (checkpoints.dialog = null)

useAction({
  id: 'save-checkpoint',
  title: t('Save a checkpoint…'),
  icon: Flag,
  run: () => (checkpoints.dialog = { kind: 'save' }),
})

function useActionsOn(checkpoint: CheckpointRow): void {
  const { name } = checkpoint
  useAction({
    id: `restore-checkpoint:${name}`,
    title: t('Return to the checkpoint “{name}”…', { name }),
    icon: History,
    run: () => (checkpoints.dialog = { kind: 'restore', checkpoint }),
  })
  useAction({
    id: `compare-checkpoint:${name}`,
    title: t('Compare the checkpoint “{name}” with now', { name }),
    icon: GitCompareArrows,
    run: () => (checkpoints.dialog = { kind: 'compare', checkpoint }),
  })
  useAction({
    id: `delete-checkpoint:${name}`,
    title: t('Delete the checkpoint “{name}”…', { name }),
    icon: Trash2,
    run: () => remove(checkpoint),
  })
}

watchEffect(() => {
  const scope = effectScope(true)
  scope.run(() => checkpoints.list.slice(0, mostInPalette).forEach(useActionsOn))
  onWatcherCleanup(() => scope.stop())
})
</script>

<template>
  <SaveDialog v-if="checkpoints.dialog?.kind === 'save'" @close="close" />
  <RestoreDialog
    v-else-if="checkpoints.dialog?.kind === 'restore'"
    :checkpoint="checkpoints.dialog.checkpoint"
    @close="close"
  />
  <CompareDialog
    v-else-if="checkpoints.dialog"
    :checkpoint="checkpoints.dialog.checkpoint.name"
    @close="close"
  />
</template>
