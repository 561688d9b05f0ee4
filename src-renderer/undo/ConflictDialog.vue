<script setup lang="ts">
import { NButton } from 'naive-ui'
import { t, tn } from '../../language'
import type { ChangedKey } from '../../src-main/api/undo'
import ModalDialog from '../ui/ModalDialog.vue'
import { useUndo, type UndoQuestion } from './undo'

const { direction, step, conflict } = defineProps<UndoQuestion>()
const undo = useUndo()

function describeWriter(by: ChangedKey['by']): string {
  if (by === null) return t('Not in the history')
  if (typeof by === 'string') return by === 'expired' ? t('Expired') : t('Evicted')
  return by.command ? t('{command} by {client}', by) : by.client
}

const goOn = (): Promise<void> => undo.run(direction, step, conflict.keys + Number(conflict.libraries))
</script>

<template>
  <ModalDialog
    :title="
      direction === 'undo'
        ? t('Undo “{action}”?', { action: step.label })
        : t('Redo “{action}”?', { action: step.label })
    "
    :width="480"
    @close="undo.question = null"
  >
    <template v-if="conflict.keys > 0">
      <p>
        {{
          tn(
            conflict.keys,
            '{count} key that it touched has been changed since.',
            '{count} keys that it touched have been changed since.',
          )
        }}
      </p>
      <ul class="quoted" :aria-label="t('Changed keys')">
        <li v-for="({ db, name, by }, index) in conflict.examples" :key="index">
          <span class="muted">db{{ db }}</span>
          <span class="name data truncate" :title="name">{{ name }}</span>
          <span class="writer muted truncate">{{ describeWriter(by) }}</span>
        </li>
        <li v-if="conflict.keys > conflict.examples.length" class="muted">
          {{ tn(conflict.keys - conflict.examples.length, 'and {count} more', 'and {count} more') }}
        </li>
      </ul>
    </template>
    <p v-if="conflict.libraries">{{ t('The function libraries have been changed since.') }}</p>
    <p>
      {{
        conflict.overwrites
          ? t('Going on overwrites those changes. All other keys stay as they are.')
          : t('Those changes were to other parts, and stay unless a key goes as a whole.')
      }}
    </p>
    <template #actions>
      <NButton @click="undo.question = null">{{ t('Cancel') }}</NButton>
      <NButton :type="conflict.overwrites ? 'error' : 'primary'" @click="goOn">
        {{ direction === 'undo' ? t('Undo anyway') : t('Redo anyway') }}
      </NButton>
    </template>
  </ModalDialog>
</template>

<style scoped>
ul {
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  gap: 3px;
  margin: 0;
  list-style: none;
}

li {
  display: flex;
  align-items: baseline;
  gap: 8px;
  white-space: nowrap;
}

.name {
  flex: 1;
}

.writer {
  max-width: 50%;
}
</style>
