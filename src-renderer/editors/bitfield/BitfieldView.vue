<script setup lang="ts">
import { Columns3, Eraser, Pencil } from '@lucide/vue'
import { NButton } from 'naive-ui'
import { computed } from 'vue'
import { t } from '../../../language'
import { confirmDanger } from '../../ui/confirm'
import EmptyState from '../../ui/EmptyState.vue'
import IconButton from '../../ui/IconButton.vue'
import { useEditor } from '../shared/editor'
import { useReading } from '../shared/reading'
import ReadingCover from '../shared/ReadingCover.vue'
import BitfieldRecords from './BitfieldRecords.vue'
import { parseLayout } from './layout'
import { findLayout, forgetLayout, saveLayout, useSavedLayouts, type SavedLayout } from './saved-layouts'

const editor = useEditor()
const found = useReading(() => findLayout(editor.key), useSavedLayouts())
const saved = computed(() => found.value?.saved)
const layout = computed(() => parseLayout(saved.value?.layout ?? ''))

function showLayoutForm(): void {
  editor.showForm({
    title: t('Layout'),
    fields: [
      { label: t('Fields, in order'), initial: saved.value?.layout, placeholder: 'level:u8 score:i16' },
      { label: t('For keys that match'), initial: saved.value?.pattern ?? found.value?.proposed },
    ],
    action: t('Save'),
    submit: (typed, pattern) => saveLayout(editor.key, { layout: typed, pattern }),
  })
}

async function forget(forgotten: SavedLayout): Promise<void> {
  const question = {
    title: t('Forget this layout?'),
    subject: forgotten.layout,
    message: t('Keys that match {pattern} lose this layout. No value is changed.', {
      pattern: forgotten.pattern,
    }),
    action: t('Forget'),
  }
  if (await confirmDanger(question)) forgetLayout(forgotten)
}
</script>

<template>
  <ReadingCover v-if="!found.value" :failure="found.failure" />
  <BitfieldRecords v-else-if="saved && layout.ok" :key="saved.layout" :layout="layout.value">
    <span class="data truncate muted" :title="t('The keys that have this layout')">{{ saved.pattern }}</span>
    <div class="buttons">
      <IconButton :icon="Pencil" :label="t('Edit layout')" @click="showLayoutForm" />
      <IconButton :icon="Eraser" :label="t('Forget layout')" @click="forget(saved)" />
    </div>
  </BitfieldRecords>
  <EmptyState v-else :icon="Columns3" :title="t('This key has no layout yet')">
    {{
      t(
        'A string does not say which numbers are packed into it. Name them, such as level:u8 score:i16, and keys named like this one will open that way.',
      )
    }}
    <template #actions>
      <NButton size="small" type="primary" @click="showLayoutForm">{{ t('Name a layout') }}</NButton>
    </template>
  </EmptyState>
</template>

<style scoped>
.buttons {
  display: flex;
}
</style>
