<script setup lang="ts">
import { TriangleAlert, Undo2 } from '@lucide/vue'
import { computed } from 'vue'
import { t } from '../../language'
import { useWorkspace } from '../shell/workspace'

/** Says whether a write to the shown source can be undone. `local` and `final` hold whatever source is shown. */
const { effect = 'write' } = defineProps<{ effect?: 'write' | 'local' | 'final' }>()
const workspace = useWorkspace()
const canUndo = computed(() => effect === 'local' || (effect === 'write' && workspace.kind !== 'server'))
</script>

<template>
  <p class="undo-line" :class="canUndo ? 'muted' : 'final'">
    <component :is="canUndo ? Undo2 : TriangleAlert" :size="13" aria-hidden="true" />
    {{ canUndo ? t('You can undo this.') : t('This cannot be undone.') }}
  </p>
</template>

<style scoped>
.undo-line {
  display: flex;
  align-items: center;
  gap: 6px;
}

.final {
  color: var(--warning);
}
</style>
