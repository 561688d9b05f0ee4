<script setup lang="ts">
import { FileInput, FileOutput } from '@lucide/vue'
import { NButton } from 'naive-ui'
import { storeToRefs } from 'pinia'
import { link } from '../api/client'
import { onMenuAction } from '../api/subscriptions'
import ImportModeDialog from './ImportModeDialog.vue'
import { useTransfer, type ImportMode } from './transfer'
import TransferDialog from './TransferDialog.vue'

const transfer = useTransfer()
const { step } = storeToRefs(transfer)

function importAs(mode: ImportMode): void {
  if (step.value?.name === 'choosing-mode') void transfer.runImport(step.value.file, mode)
}

onMenuAction('import', transfer.startImport)
onMenuAction('export', transfer.startExport)
</script>

<template>
  <NButton quaternary size="small" :disabled="link.state !== 'open'" @click="transfer.startImport">
    <template #icon><FileInput :size="15" aria-hidden="true" /></template>
    Import…
  </NButton>
  <NButton quaternary size="small" :disabled="link.state !== 'open'" @click="transfer.startExport">
    <template #icon><FileOutput :size="15" aria-hidden="true" /></template>
    Export…
  </NButton>
  <ImportModeDialog
    v-if="step?.name === 'choosing-mode'"
    :file-name="step.file.name"
    @choose="importAs"
    @close="transfer.dismiss"
  />
  <TransferDialog v-else-if="step" :step="step" @close="transfer.dismiss" />
</template>
