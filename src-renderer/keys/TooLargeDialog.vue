<script setup lang="ts">
import { NButton } from 'naive-ui'
import { t } from '../../language'
import type { KeyRef } from '../../src-main/api/common'
import { useTransfer } from '../snapshots/transfer'
import { formatSize } from '../ui/format'
import ModalDialog from '../ui/ModalDialog.vue'
import { showName } from './key-name'

const props = defineProps<{ keyRef: KeyRef; limit: number }>()
const emit = defineEmits<{ close: [] }>()

const transfer = useTransfer()

function exportInstead(): void {
  transfer.startExport('key', props.keyRef.key)
  emit('close')
}
</script>

<template>
  <ModalDialog :title="t('Too large to copy')" @submit="exportInstead" @close="emit('close')">
    <p class="quoted data">{{ showName(keyRef.key) }}</p>
    <p>
      {{
        t(
          'As text, this key is over the limit of {size}. A file can hold it, as commands or as JSON Lines.',
          { size: formatSize(limit) },
        )
      }}
    </p>
    <template #actions>
      <NButton @click="emit('close')">{{ t('Cancel') }}</NButton>
      <NButton type="primary" attr-type="submit">{{ t('Export…') }}</NButton>
    </template>
  </ModalDialog>
</template>
