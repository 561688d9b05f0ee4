<script setup lang="ts">
import { NButton, NCheckbox, NRadio, NRadioGroup, useMessage } from 'naive-ui'
import { computed, ref } from 'vue'
import { t, tn } from '../../language'
import type { Input } from '../../src-main/api'
import { call } from '../api/client'
import { usePreview } from '../snapshots/preview'
import { excerptToText } from '../ui/bytes'
import { useJob } from '../ui/job'
import JobProgress from '../ui/JobProgress.vue'
import ModalDialog from '../ui/ModalDialog.vue'
import NoticeBar from '../ui/NoticeBar.vue'
import UndoLine from '../undo/UndoLine.vue'
import type { Side } from './comparison'

const props = defineProps<{ chosen: Input<'compare.planCopy'>['chosen']; snapshots: Side[] }>()
const emit = defineEmits<{ copied: []; close: [] }>()

const message = useMessage()
const job = useJob()
const from = ref(props.snapshots.at(-1)!.value)
const revive = ref(false)
const snapshotName = computed(() => props.snapshots.find(({ value }) => value === from.value)?.label ?? '')

const choices = computed(() => ({ from: from.value, chosen: props.chosen, revive: revive.value }))
const preview = usePreview(
  () => choices.value,
  (name, asked) => call('compare.planCopy', { ...asked, job: name }),
)
const plan = computed(() => preview.outcome)
const canCopy = computed(() => preview.isCurrent && Boolean(plan.value?.keys) && !job.progress)

async function copy(): Promise<void> {
  if (!canCopy.value) return
  const result = await job.run((name) => call('compare.copy', { job: name }))
  const lasting = { duration: 8000, closable: true }
  if (result.ok) {
    const { copied, skipped, stopped } = result.value
    const done = tn(copied, 'Copied {count} key.', 'Copied {count} keys.')
    const left =
      skipped > 0 &&
      tn(
        skipped,
        'Left out {count} key that expired, or that an app made, meanwhile.',
        'Left out {count} keys that expired, or that an app made, meanwhile.',
      )
    if (left || stopped) message.warning([done, left, stopped].filter(Boolean).join(' '), lasting)
    else message.success(done)
  } else message.warning(result.error.message, lasting)
  emit('copied')
  emit('close')
}

const close = job.cancellingFirst(() => emit('close'))
</script>

<template>
  <ModalDialog :title="t('Copy to the local store')" :width="480" @submit="copy" @close="close">
    <JobProgress v-if="job.progress" :label="t('Copying')" v-bind="job.progress" />
    <template v-else>
      <NRadioGroup
        v-if="snapshots.length > 1"
        v-model:value="from"
        name="from"
        role="radiogroup"
        :aria-label="t('From')"
      >
        <NRadio v-for="{ value, label } in snapshots" :key="value" :value="value">{{
          t('From {name}', { name: label })
        }}</NRadio>
      </NRadioGroup>
      <NoticeBar v-if="preview.failure">{{ preview.failure.message }}</NoticeBar>
      <p v-else-if="!plan" class="muted" role="status">{{ t('Counting the keys…') }}</p>
      <template v-else>
        <p role="status">
          {{
            tn(
              plan.keys,
              '{count} key will be copied from {name}.',
              '{count} keys will be copied from {name}.',
              { name: snapshotName },
            )
          }}
          <template v-if="plan.overwritten === 0">{{ t('Nothing will be overwritten.') }}</template>
          <strong v-else>{{
            tn(
              plan.overwritten,
              '{count} key of the local store will be overwritten:',
              '{count} keys of the local store will be overwritten:',
            )
          }}</strong>
        </p>
        <ul v-if="plan.overwritten > 0" class="quoted data" :aria-label="t('Keys to be overwritten')">
          <li v-for="({ db, name }, nth) in plan.examples" :key="nth" class="truncate">
            <span class="muted">db{{ db }}</span> {{ excerptToText(name) }}
          </li>
          <li v-if="plan.overwritten > plan.examples.length" class="muted">
            <span>{{
              tn(plan.overwritten - plan.examples.length, 'and {count} more', 'and {count} more')
            }}</span>
          </li>
        </ul>
        <p v-if="plan.absent > 0" class="muted">
          {{
            tn(
              plan.absent,
              'Left alone: {count} key that {name} does not have.',
              'Left alone: {count} keys that {name} does not have.',
              { name: snapshotName },
            )
          }}
        </p>
        <NCheckbox v-if="plan.expired > 0 || revive" v-model:checked="revive">
          {{
            tn(
              plan.expired,
              'Also copy the {count} key whose time has passed, without that expiry',
              'Also copy the {count} keys whose time has passed, without that expiry',
            )
          }}
        </NCheckbox>
      </template>
    </template>
    <UndoLine v-if="canCopy" effect="local" />
    <template #actions>
      <NButton @click="close">{{ t('Cancel') }}</NButton>
      <NButton :type="plan?.overwritten ? 'error' : 'primary'" attr-type="submit" :disabled="!canCopy">
        {{
          plan?.overwritten
            ? tn(plan.overwritten, 'Copy and overwrite {count}', 'Copy and overwrite {count}')
            : t('Copy')
        }}
      </NButton>
    </template>
  </ModalDialog>
</template>

<style scoped>
ul {
  margin: 0;
  list-style: none;
}

strong {
  font-weight: 600;
}
</style>
