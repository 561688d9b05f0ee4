<script setup lang="ts">
import { NButton, useMessage } from 'naive-ui'
import { computed, ref } from 'vue'
import { t, tn } from '../../language'
import type { CheckpointRow } from '../../src-main/api/time'
import { call } from '../api/client'
import ChangeMark from '../compare/ChangeMark.vue'
import { useLocalStore } from '../shell/local-store'
import { usePreview } from '../snapshots/preview'
import { useJob } from '../ui/job'
import JobProgress from '../ui/JobProgress.vue'
import ModalDialog from '../ui/ModalDialog.vue'
import NoticeBar from '../ui/NoticeBar.vue'
import UndoLine from '../undo/UndoLine.vue'

const props = defineProps<{ checkpoint: CheckpointRow }>()
const emit = defineEmits<{ close: [] }>()

const store = useLocalStore()
const message = useMessage()
const job = useJob()
const failure = ref('')

const preview = usePreview(
  () => (job.progress ? null : props.checkpoint.name),
  (job, name) => call('checkpoints.preview', { job, name }),
)
const problem = computed(() => failure.value || preview.failure?.message)

/** The preview goes from the checkpoint to now, and returning goes the other way. */
const effects = computed(() => {
  const { added = 0, changed = 0, removed = 0 } = preview.outcome?.counts ?? {}
  return (
    [
      ['removed', added, tn(added, '{count} key will be deleted', '{count} keys will be deleted')],
      ['changed', changed, tn(changed, '{count} key will change back', '{count} keys will change back')],
      ['added', removed, tn(removed, '{count} key will come back', '{count} keys will come back')],
    ] as const
  ).filter(([, count]) => count > 0)
})

async function restore(): Promise<void> {
  const { name } = props.checkpoint
  const result = await job.run((job) => call('checkpoints.restore', { job, name }))
  if (result.ok) {
    message.success(t('Returned to the checkpoint “{name}”.', { name }))
    emit('close')
  } else if (result.error.code !== 'cancelled') failure.value = result.error.message
}

const close = job.cancellingFirst(() => emit('close'))
</script>

<template>
  <ModalDialog :title="t('Return to this checkpoint?')" :width="460" @close="close">
    <p class="quoted data">{{ checkpoint.name }}</p>
    <p>
      {{ tn(store.totalKeys, 'The store holds {count} key now.', 'The store holds {count} keys now.') }}
      {{
        tn(
          checkpoint.keys,
          'The checkpoint’s {count} key replaces all of it, in every database.',
          'The checkpoint’s {count} keys replace all of it, in every database.',
        )
      }}
    </p>
    <JobProgress v-if="job.progress" :label="t('Returning')" v-bind="job.progress" />
    <NoticeBar v-else-if="problem">{{ problem }}</NoticeBar>
    <div v-else class="effects" role="status">
      <p v-if="!preview.outcome" class="muted">{{ t('Counting what differs…') }}</p>
      <p v-else-if="effects.length === 0">{{ t('No key differs.') }}</p>
      <p v-for="[change, , text] in effects" :key="change">
        <ChangeMark :change="change" aria-hidden="true" />{{ text }}
      </p>
      <p v-if="preview.outcome?.librariesDiffer">
        <ChangeMark change="changed" aria-hidden="true" />{{ t('The function libraries will change back') }}
      </p>
    </div>
    <p class="muted">{{ t('Keys get the time to live that they had left. Apps stay connected.') }}</p>
    <UndoLine effect="local" />
    <template #actions>
      <NButton @click="close">{{ t('Cancel') }}</NButton>
      <NButton type="error" :disabled="job.progress !== null" @click="restore">{{
        t('Return to it')
      }}</NButton>
    </template>
  </ModalDialog>
</template>

<style scoped>
/* As high as three counts, so that the buttons do not move when those arrive. */
.effects {
  display: grid;
  align-content: center;
  min-height: 66px;
  gap: 4px;
}
</style>
