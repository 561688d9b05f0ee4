<script setup lang="ts">
import { NButton } from 'naive-ui'
import { computed, ref } from 'vue'
import { useLocalStore } from '../shell/local-store'
import { formatCountOf } from '../ui/format'
import ModalDialog from '../ui/ModalDialog.vue'
import type { ImportMode } from './transfer'

defineProps<{ fileName: string }>()
defineEmits<{ choose: [mode: ImportMode]; close: [] }>()

const store = useLocalStore()
const mode = ref<ImportMode>('merge')
const held = computed(() => formatCountOf(store.totalKeys, 'key'))
</script>

<template>
  <ModalDialog
    :title="`Import ${fileName}`"
    :width="460"
    @submit="$emit('choose', mode)"
    @close="$emit('close')"
  >
    <p>The store already holds {{ held }}.</p>
    <div class="modes" role="radiogroup" aria-label="What to do with them">
      <label>
        <input v-model="mode" type="radio" name="mode" value="merge" />
        <strong>Merge</strong>
        <span class="muted">Adds the file’s keys, overwriting those of the same name.</span>
      </label>
      <label>
        <input v-model="mode" type="radio" name="mode" value="replace" />
        <strong>Replace</strong>
        <span class="muted">Drops {{ held }} from all databases, keeping only the file’s.</span>
      </label>
    </div>
    <template #actions>
      <NButton @click="$emit('close')">Cancel</NButton>
      <NButton attr-type="submit" :type="mode === 'merge' ? 'primary' : 'error'">
        {{ mode === 'merge' ? 'Merge' : `Replace ${held}` }}
      </NButton>
    </template>
  </ModalDialog>
</template>

<style scoped>
.modes {
  display: grid;
  gap: 8px;
}

label {
  display: grid;
  grid-template-columns: auto 1fr;
  align-items: center;
  gap: 1px 10px;
  padding: 10px 12px;
  border: 1px solid var(--border-strong);
  border-radius: 6px;
  cursor: pointer;
}

label:has(:checked) {
  border-color: var(--accent);
}

input {
  margin: 0;
  outline-offset: 1px;
  accent-color: var(--accent);
}

strong {
  font-weight: 600;
}

span {
  grid-column: 2;
}
</style>
