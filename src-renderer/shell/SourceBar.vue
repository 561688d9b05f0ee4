<script setup lang="ts">
import CompareButton from '../compare/CompareButton.vue'
import PaletteButton from '../palette/PaletteButton.vue'
import SettingsButton from '../settings/SettingsButton.vue'
import SnapshotActions from '../snapshots/SnapshotActions.vue'
import UndoButtons from '../undo/UndoButtons.vue'
import SourceTabs from './SourceTabs.vue'
</script>

<template>
  <header class="source-bar">
    <SourceTabs />
    <UndoButtons />
    <PaletteButton />
    <CompareButton />
    <SnapshotActions />
    <SettingsButton />
  </header>
</template>

<style scoped>
.source-bar {
  display: flex;
  flex: none;
  align-items: center;
  gap: 2px;
  height: 36px;
  padding-right: 8px;
  background: var(--chrome);
  box-shadow: inset 0 -1px var(--border);
  user-select: none;
}
</style>
