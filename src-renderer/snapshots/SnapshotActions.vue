<script setup lang="ts">
import { FileInput, FileOutput } from '@lucide/vue'
import { NButton } from 'naive-ui'
import { storeToRefs } from 'pinia'
import { link } from '../api/client'
import { onMenuAction } from '../api/subscriptions'
import ExportDialog from './ExportDialog.vue'
import ImportDialog from './ImportDialog.vue'
import ImportFailure from './ImportFailure.vue'
import { useTransfer } from './transfer'

const transfer = useTransfer()
const { dialog } = storeToRefs(transfer)

onMenuAction('import', transfer.startImport)
onMenuAction('import-folder', transfer.startFolderImport)
onMenuAction('export', transfer.startExport)
</script>

<template>
  <NButton quaternary size="small" :disabled="link.state !== 'open'" @click="transfer.startImport">
    <template #icon><FileInput :size="15" aria-hidden="true" /></template>
    Import…
  </NButton>
  <NButton quaternary size="small" :disabled="link.state !== 'open'" @click="transfer.startExport()">
    <template #icon><FileOutput :size="15" aria-hidden="true" /></template>
    Export…
  </NButton>
  <ImportDialog v-if="dialog?.name === 'import'" :file="dialog.file" @close="dialog = null" />
  <ImportFailure v-else-if="dialog?.name === 'no-file'" :message="dialog.message" @close="dialog = null" />
  <ExportDialog
    v-else-if="dialog"
    :first-scope="dialog.scope"
    :folder="dialog.folder"
    @close="dialog = null"
  />
</template>
