<script setup lang="ts">
import { Pencil } from '@lucide/vue'
import { t } from '../../language'
import type { EncodingSetting } from '../../src-main/api/encoding'
import { useWorkspace } from '../shell/workspace'
import IconButton from '../ui/IconButton.vue'
import { useReadOnly } from '../ui/read-only'
import { settingNotes } from './setting-notes'

defineProps<{ setting: EncodingSetting }>()
defineEmits<{ edit: [] }>()

/** Keyglass never changes a server's settings. */
const readOnly = useReadOnly() || useWorkspace().kind === 'server'
</script>

<template>
  <p class="setting-row data" :title="settingNotes[setting.name].meaning">
    <span class="name muted">{{ setting.olderName ?? setting.name }}</span>
    <span>{{ setting.value }}</span>
    <IconButton
      v-if="!readOnly"
      :icon="Pencil"
      :label="t('Edit {name}', { name: setting.name })"
      small
      @click="$emit('edit')"
    />
  </p>
</template>

<style scoped>
.setting-row {
  display: flex;
  align-items: center;
  gap: 4px;
  min-height: 20px;
  font-size: 11px;
}

.name {
  flex: 1;
}
</style>
