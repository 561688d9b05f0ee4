<script setup lang="ts">
import { t } from '../../../language'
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

const exportLabels: Record<KeyGrid['kind'], string> = {
  fields: t('Export fields as CSV'),
  members: t('Export members as CSV'),
  elements: t('Export elements as CSV'),
  leaderboard: t('Export leaderboard as CSV'),
  entries: t('Export entries as CSV'),
  entry: t('Export entry as CSV'),
  groups: t('Export groups as CSV'),
  consumers: t('Export consumers as CSV'),
  pending: t('Export pending entries as CSV'),
}
</script>

<template>
  <CsvImportButton
    v-if="into"
    :label="t('Import CSV')"
    :database="database"
    :into="{ key, type: into }"
    @imported="editor.refresh"
  />
  <CsvExportButton
    :label="exportLabels[grid.kind]"
    :name="into ? bytesToText(key) : `${bytesToText(key)} ${grid.kind}`"
    :write="(request) => call('csv.export', { ...editor.key, ...request, grid })"
  />
</template>
