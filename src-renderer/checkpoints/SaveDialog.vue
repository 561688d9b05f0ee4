<script setup lang="ts">
import { NButton, NInput, useMessage } from 'naive-ui'
import { computed, ref, watch } from 'vue'
import { t, tn } from '../../language'
import { call } from '../api/client'
import { useLocalStore } from '../shell/local-store'
import { useJob } from '../ui/job'
import JobProgress from '../ui/JobProgress.vue'
import ModalDialog from '../ui/ModalDialog.vue'
import NoticeBar from '../ui/NoticeBar.vue'
import UndoLine from '../undo/UndoLine.vue'
import { useCheckpoints } from './checkpoints'

const emit = defineEmits<{ close: [] }>()

const checkpoints = useCheckpoints()
const store = useLocalStore()
const message = useMessage()
const job = useJob()
const typed = ref('')
const problem = ref('')

const name = computed(() => typed.value.trim())
const taken = computed(() => checkpoints.list.find((checkpoint) => checkpoint.name === name.value))
watch(typed, () => (problem.value = ''))

async function save(): Promise<void> {
  if (name.value === '' || job.progress) return
  const request = { name: name.value, overwrite: taken.value !== undefined }
  const result = await job.run((job) => call('checkpoints.save', { ...request, job }))
  if (result.ok) {
    message.success(t('Saved the checkpoint “{name}”.', { name: request.name }))
    emit('close')
  } else if (result.error.code !== 'cancelled') problem.value = result.error.message
  await checkpoints.refresh()
}

const close = job.cancellingFirst(() => emit('close'))
</script>

<template>
  <ModalDialog :title="t('Save a checkpoint')" @submit="save" @close="close">
    <NInput
      v-model:value="typed"
      :placeholder="t('Such as “before migration”')"
      :readonly="job.progress !== null"
      :input-props="{ 'aria-label': t('Name'), spellcheck: false }"
    />
    <JobProgress v-if="job.progress" :label="t('Saving')" v-bind="job.progress" />
    <NoticeBar v-else-if="problem">{{ problem }}</NoticeBar>
    <NoticeBar v-else-if="taken">
      {{
        tn(
          taken.keys,
          'This replaces the checkpoint of the same name, which holds {count} key.',
          'This replaces the checkpoint of the same name, which holds {count} keys.',
        )
      }}
    </NoticeBar>
    <p v-else class="muted">
      {{
        tn(
          store.totalKeys,
          'It will hold the whole store as it is now: {count} key.',
          'It will hold the whole store as it is now: {count} keys.',
        )
      }}
      <template v-if="store.status?.save.state === 'memory-only'">
        {{ t('This store is in memory only, so its checkpoints end with it.') }}
      </template>
    </p>
    <UndoLine v-if="taken" effect="final" />
    <template #actions>
      <NButton @click="close">{{ t('Cancel') }}</NButton>
      <NButton
        :type="taken ? 'error' : 'primary'"
        attr-type="submit"
        :disabled="name === '' || !!job.progress"
      >
        {{ taken ? t('Replace') : t('Save') }}
      </NButton>
    </template>
  </ModalDialog>
</template>
