<script setup lang="ts">
import { FileDown } from '@lucide/vue'
import { NButton, useMessage } from 'naive-ui'
import { ref } from 'vue'
import { t, tn } from '../../language'
import type { CsvExport } from '../../src-main/api/csv'
import type { Result } from '../../src-main/api/method'
import { host } from '../api/client'
import IconButton from '../ui/IconButton.vue'
import { useJob } from '../ui/job'
import JobProgress from '../ui/JobProgress.vue'
import ModalDialog from '../ui/ModalDialog.vue'

/** `name` suggests the file's. */
const props = defineProps<{
  label: string
  name: string
  write: (request: { job: string; file: string }) => Promise<Result<CsvExport>>
}>()

const message = useMessage()
const job = useJob()
/** A quick export opens no dialog. */
const isSlow = ref(false)

function warn(text: string): void {
  message.warning(text, { duration: 8000, closable: true })
}

async function exportRows(): Promise<void> {
  const file = await host().chooseFileToSave(
    `${props.name.replace(/[^\p{L}\p{N}]+/gu, '-').slice(0, 50)}.csv`,
  )
  if (!file) return
  const timer = setTimeout(() => (isSlow.value = true), 300)
  const result = await job.run((job) => props.write({ job, file: file.token }))
  clearTimeout(timer)
  isSlow.value = false
  if (!result.ok) return result.error.code === 'cancelled' ? undefined : warn(result.error.message)
  await host().deliverSavedFile(file)
  const { rows, changedMeanwhile } = result.value
  const done = tn(rows, 'Exported {count} row to {name}.', 'Exported {count} rows to {name}.', {
    name: file.name,
  })
  if (changedMeanwhile)
    warn(`${done} ${t('The key was written meanwhile, so they are not all of one moment.')}`)
  else message.success(done)
}
</script>

<template>
  <IconButton
    :icon="FileDown"
    :label="label"
    @click="exportRows().catch((error: Error) => warn(error.message))"
  />
  <ModalDialog v-if="job.progress && isSlow" :title="t('Exporting CSV')" @close="job.cancel">
    <JobProgress :label="t('Exporting CSV')" counts-rows v-bind="job.progress" />
    <template #actions
      ><NButton @click="job.cancel">{{ t('Cancel') }}</NButton></template
    >
  </ModalDialog>
</template>
