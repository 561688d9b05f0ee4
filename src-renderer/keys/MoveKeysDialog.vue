<script setup lang="ts">
import { NCheckbox, NInput, NRadio, NRadioGroup, type InputInst } from 'naive-ui'
import { computed, nextTick, ref, shallowRef, useTemplateRef, watch } from 'vue'
import { t, tn } from '../../language'
import type { BulkAction, BulkPlan, BulkReport } from '../../src-main/api/bulk'
import { call } from '../api/client'
import { usePreview } from '../snapshots/preview'
import { bytesToText, textToBytes } from '../ui/bytes'
import { formatCount } from '../ui/format'
import NoticeBar from '../ui/NoticeBar.vue'
import SelectInput from '../ui/SelectInput.vue'
import BulkDialog from './BulkDialog.vue'
import { useDatabases } from './databases'
import type { KeySet } from './key-dialogs'
import { useKeyLayout } from './key-layout'
import KeyNames from './KeyNames.vue'

const props = defineProps<{ keys: KeySet }>()

const layout = useKeyLayout()
const databases = useDatabases()
const otherDatabases = computed(() => databases.value.filter(({ value }) => value !== props.keys.query.db))

const plan = shallowRef<BulkPlan>()
const way = ref<'prefix' | 'database'>('prefix')
const db = ref(props.keys.query.db === 0 ? 1 : 0)
const from = ref('')
const to = ref('')
const overwrite = ref(false)
const newPrefix = useTemplateRef<InputInst>('newPrefix')

const request = computed(() => {
  if (!plan.value || (way.value === 'prefix' && from.value === to.value)) return null
  const destination =
    way.value === 'prefix' ? { from: textToBytes(from.value), to: textToBytes(to.value) } : { db: db.value }
  return { plan: plan.value.plan, destination }
})
const preview = usePreview(
  () => request.value,
  (job, request) => call('bulk.previewMove', { job, ...request }),
)
const shown = computed(() => request.value && preview.outcome)
const action = computed<BulkAction | null>(() => {
  if (!request.value || !shown.value || !preview.isCurrent) return null
  const isBlocked = !overwrite.value && shown.value.collisions.count === shown.value.moved.count
  return isBlocked
    ? null
    : { kind: 'move', destination: request.value.destination, overwrite: overwrite.value }
})

function question(count: number): string {
  const staying = overwrite.value ? 0 : (shown.value?.collisions.count ?? 0)
  if (staying === 0) return tn(count, 'Move {count} key?', 'Move {count} keys?')
  const values = { moving: formatCount(count - staying) }
  return tn(count, 'Move {moving} of {count} key?', 'Move {moving} of {count} keys?', values)
}

function outcome({ done, skipped }: BulkReport): string {
  const moved = tn(done, 'Moved {count} key.', 'Moved {count} keys.')
  if (skipped === 0) return moved
  return `${moved} ${tn(skipped, '{count} key was skipped: its new name is taken, or it had gone.', '{count} keys were skipped: their new names are taken, or they had gone.')}`
}

/** The innermost folder that all the keys are in. */
function sharedFolder({ prefix }: BulkPlan): string {
  const { separator } = layout
  return separator && [...bytesToText(prefix).split(separator).slice(0, -1), ''].join(separator)
}

watch(plan, (planned) => {
  const { folder } = props.keys
  from.value = to.value = folder ? bytesToText(folder) : sharedFolder(planned!)
  void nextTick(() => newPrefix.value?.select())
})
// Consent to overwrite some keys never reaches others.
watch(request, () => (overwrite.value = false))
</script>

<template>
  <BulkDialog
    v-model:plan="plan"
    :keys="keys"
    :question="question"
    :outcome="outcome"
    :verb="overwrite ? t('Move and overwrite') : t('Move')"
    :action="action"
    :danger="overwrite"
  >
    <NRadioGroup
      v-if="otherDatabases.length > 0"
      v-model:value="way"
      name="way"
      role="radiogroup"
      :aria-label="t('Destination')"
    >
      <NRadio value="prefix">{{ t('To another prefix') }}</NRadio>
      <NRadio value="database">{{ t('To another database') }}</NRadio>
    </NRadioGroup>
    <div v-if="way === 'prefix'" class="form-rows">
      <label>
        <span>{{ t('Old prefix') }}</span>
        <NInput
          v-model:value="from"
          class="data"
          :placeholder="t('None')"
          :disabled="!plan"
          :input-props="{ spellcheck: false }"
        />
      </label>
      <label>
        <span>{{ t('New prefix') }}</span>
        <NInput
          ref="newPrefix"
          v-model:value="to"
          class="data"
          :placeholder="t('None')"
          :disabled="!plan"
          :input-props="{ spellcheck: false }"
        />
      </label>
      <div v-if="shown?.collisions.count === 0" class="top">
        <span>{{ t('New names') }}</span>
        <KeyNames :label="t('New names')" :sample="shown.moved" :most="3" />
      </div>
    </div>
    <div v-else class="form-rows">
      <label>
        <span>{{ t('Database') }}</span>
        <SelectInput v-model="db" :choices="otherDatabases" />
      </label>
    </div>
    <NoticeBar v-if="request && preview.failure">{{ preview.failure.message }}</NoticeBar>
    <template v-else-if="shown?.collisions.count">
      <NoticeBar>
        {{
          tn(
            shown.collisions.count,
            '{count} name is taken there. Its key stays where it is, unless you overwrite.',
            '{count} names are taken there. Their keys stay where they are, unless you overwrite.',
          )
        }}
      </NoticeBar>
      <KeyNames :label="t('Names that are taken')" :sample="shown.collisions" :most="3" />
      <NCheckbox v-model:checked="overwrite" :disabled="!preview.isCurrent">
        {{ tn(shown.collisions.count, 'Overwrite {count} key', 'Overwrite {count} keys') }}
      </NCheckbox>
    </template>
    <p v-else-if="request" class="muted" role="status">
      {{
        preview.isCurrent ? t('None of the names is taken there.') : t('Looking for names that are taken…')
      }}
    </p>
  </BulkDialog>
</template>

<style scoped>
.n-radio + .n-radio {
  margin-left: 12px;
}

.top {
  align-items: baseline;
}
</style>
