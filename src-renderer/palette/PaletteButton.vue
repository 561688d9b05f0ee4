<script setup lang="ts">
import { Search } from '@lucide/vue'
import { ref } from 'vue'
import { t } from '../../language'
import { useAction } from '../shell/actions'
import { showShortcut } from '../shell/shortcuts'
import CommandPalette from './CommandPalette.vue'

const shortcut = 'Mod+K'
const isOpen = ref(false)

useAction({ id: 'palette', title: t('Command palette'), shortcut, run: () => (isOpen.value = true) })
</script>

<template>
  <button type="button" class="palette-button" @click="isOpen = true">
    <Search :size="13" aria-hidden="true" />
    {{ t('Go to…') }}
    <kbd>{{ showShortcut(shortcut) }}</kbd>
  </button>
  <CommandPalette v-if="isOpen" @close="isOpen = false" />
</template>

<style scoped>
.palette-button {
  display: flex;
  flex: none;
  align-items: center;
  gap: 6px;
  width: 170px;
  height: 24px;
  margin-inline: 6px;
  padding: 0 8px;
  border: 1px solid var(--border);
  border-radius: var(--radius);
  background: var(--surface);
  color: var(--text-muted);
  font: inherit;
  font-size: 12px;
  cursor: pointer;
}

.palette-button:hover {
  border-color: var(--border-strong);
}

kbd {
  margin-left: auto;
  font: inherit;
  font-size: 11px;
}
</style>
