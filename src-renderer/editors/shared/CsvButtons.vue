<script setup lang="ts">
import type { CsvType, KeyGrid } from '../../../src-main/api/csv'
import { call } from '../../api/client'
import CsvExportButton from '../../csv/CsvExportButton.vue'
import CsvImportButton from '../../csv/CsvImportButton.vue'
import { bytesToText } from '../../ui/bytes'
import { useEditor } from './editor'

/** Exports `grid`, and imports too where the key is of a type `into` which rows can go. */
defineProps<{ grid: KeyGrid; into?: CsvType }>()

const editor = useEditor()
const { key, ...database } = editor.key

const subjects: Partial<Record<KeyGrid['kind'], string>> = { pending: 'pending entries' }
</script>

<template>
  <CsvImportButton
    v-if="into"
    label="Import CSV"
    :database="database"
    :into="{ key, type: into }"
    @imported="editor.refresh"
  />
  <CsvExportButton
    :label="`Export ${subjects[grid.kind] ?? grid.kind} as CSV`"
    :name="into ? bytesToText(key) : `${bytesToText(key)} ${grid.kind}`"
    :write="(request) => call('csv.export', { ...editor.key, ...request, grid })"
  />
</template>
