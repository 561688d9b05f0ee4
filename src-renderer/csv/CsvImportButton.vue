<script setup lang="ts">
import { FileUp } from '@lucide/vue'
import { useMessage } from 'naive-ui'
import { shallowRef } from 'vue'
import type { DatabaseRef } from '../../src-main/api/common'
import type { CsvSample, CsvType } from '../../src-main/api/csv'
import type { ChosenFile } from '../../src-main/api/snapshots'
import { call, host } from '../api/client'
import IconButton from '../ui/IconButton.vue'
import { useReadOnly } from '../ui/read-only'
import CsvImportDialog from './CsvImportDialog.vue'

/** Without `into`, the user names the key. */
defineProps<{ label: string; database: DatabaseRef; into?: { key: Uint8Array; type: CsvType } }>()
defineEmits<{ imported: [key: Uint8Array] }>()

const message = useMessage()
const readOnly = useReadOnly()
const chosen = shallowRef<{ file: ChosenFile; firstSample: CsvSample } | null>(null)

function warn(failure: { message: string }): void {
  message.warning(failure.message, { duration: 8000, closable: true })
}

async function choose(): Promise<void> {
  const file = await host().chooseFileToOpen('csv')
  if (!file) return
  const sampled = await call('csv.sample', { file: file.token, layout: {} })
  if (sampled.ok) chosen.value = { file, firstSample: sampled.value }
  else warn(sampled.error)
}
</script>

<template>
  <IconButton v-if="!readOnly" :icon="FileUp" :label="label" @click="choose().catch(warn)" />
  <CsvImportDialog
    v-if="chosen"
    v-bind="chosen"
    :database="database"
    :into="into"
    @imported="$emit('imported', $event)"
    @close="chosen = null"
  />
</template>
