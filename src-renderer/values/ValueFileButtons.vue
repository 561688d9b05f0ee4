<script setup lang="ts">
import { FileDown, FileUp } from '@lucide/vue'
import { NButton, NProgress, useMessage } from 'naive-ui'
import { ref } from 'vue'
import { t, tn } from '../../language'
import type { Place } from '../../src-main/api/editors/value'
import type { Failure, Result } from '../../src-main/api/method'
import { call, host } from '../api/client'
import { askingToOverwrite, useEditor } from '../editors/shared/editor'
import type { ValueText } from '../editors/shared/value-text'
import { useAction } from '../shell/actions'
import { bytesToText } from '../ui/bytes'
import { confirmDanger } from '../ui/confirm'
import { formatSize } from '../ui/format'
import IconButton from '../ui/IconButton.vue'
import { useJob } from '../ui/job'
import ModalDialog from '../ui/ModalDialog.vue'
import { fileNameFor } from './file-name'

/** `subject` is the field that the value belongs to. */
const props = defineProps<{ value: ValueText; place: Place; subject?: string; readonly: boolean }>()
const emit = defineEmits<{ loaded: [] }>()

const editor = useEditor()
const message = useMessage()
const job = useJob()
/** A quick transfer opens no dialog. */
const slowTitle = ref<string>()
const keyName = bytesToText(editor.key.key)

function warn(failure: Partial<Failure> & { message: string }): void {
  if (failure.code !== 'cancelled') message.warning(failure.message, { duration: 8000, closable: true })
}

async function transfer<Value>(
  title: string,
  start: (job: string) => Promise<Result<Value>>,
): Promise<Result<Value>> {
  const timer = setTimeout(() => (slowTitle.value = title), 300)
  const result = await job.run(start)
  clearTimeout(timer)
  slowTitle.value = undefined
  return result
}

async function saveToFile(): Promise<void> {
  const file = await host().chooseFileToSave(
    fileNameFor(`${keyName} ${props.subject ?? ''}`, props.value.shown!.decoded),
  )
  if (!file) return
  const result = await transfer(t('Exporting the value'), (job) =>
    call('values.saveFile', { ...editor.key, place: props.place, job, file: file.token }),
  )
  if (!result.ok) return warn(result.error)
  await host().deliverSavedFile(file)
  message.success(t('Exported {size} to {name}.', { size: formatSize(result.value), name: file.name }))
}

async function loadFromFile(): Promise<void> {
  const file = await host().chooseFileToOpen()
  if (!file) return
  const measured = await call('values.measureFile', { file: file.token })
  if (!measured.ok) return warn(measured.error)
  const seen = props.value.shown!.part
  const source = { name: file.name, size: formatSize(measured.value) }
  const confirmed = await confirmDanger({
    title: t('Replace the value?'),
    subject: props.subject ?? keyName,
    message: tn(
      seen.length,
      'Its {count} byte will be replaced by {name} ({size}). Any expiry stays.',
      'Its {count} bytes will be replaced by {name} ({size}). Any expiry stays.',
      source,
    ),
    action: t('Replace'),
    effect: 'write',
  })
  if (!confirmed) return
  const result = await askingToOverwrite(file.name, (overwrite) =>
    transfer(t('Importing the value'), (job) =>
      call('values.loadFile', { ...editor.key, place: props.place, job, file: file.token, seen, overwrite }),
    ),
  )
  editor.refresh()
  if (result.ok) emit('loaded')
  else warn(result.error)
}

/** Both concern the stored value, so they wait until an edit is saved or reverted. */
const isReady = (): boolean => !!props.value.shown && !props.value.dirty
const save = {
  id: 'save-value-to-file',
  title: t('Export the value to a file'),
  icon: FileDown,
  run: () => saveToFile().catch(warn),
}
const load = {
  id: 'load-value-from-file',
  title: t('Import the value from a file'),
  icon: FileUp,
  run: () => loadFromFile().catch(warn),
}
useAction({ ...save, when: isReady })
useAction({ ...load, when: () => isReady() && !props.readonly })
</script>

<template>
  <template v-if="!value.dirty">
    <IconButton
      v-if="!readonly"
      :icon="load.icon"
      :label="load.title"
      :disabled="!isReady()"
      @click="load.run"
    />
    <IconButton :icon="save.icon" :label="save.title" :disabled="!isReady()" @click="save.run" />
  </template>
  <ModalDialog v-if="job.progress && slowTitle" :title="slowTitle" @close="job.cancel">
    <NProgress :percentage="Math.round(job.progress.fraction * 100)" :height="6" :aria-label="slowTitle" />
    <template #actions
      ><NButton @click="job.cancel">{{ t('Cancel') }}</NButton></template
    >
  </ModalDialog>
</template>
