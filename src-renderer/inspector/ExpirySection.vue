<script setup lang="ts">
import { Pencil } from '@lucide/vue'
import { NButton } from 'naive-ui'
import { computed, nextTick, ref, useTemplateRef, watch, type ComponentPublicInstance } from 'vue'
import { t } from '../../language'
import type { KeyRef } from '../../src-main/api/common'
import { call } from '../api/client'
import { useKeyTree } from '../keys/key-tree'
import { useOpenKey } from '../keys/open-key'
import { useSourceTime } from '../shell/source-clock'
import { useWorkspace } from '../shell/workspace'
import { parseExpiry } from '../ui/expiry-text'
import ExpiryInput from '../ui/ExpiryInput.vue'
import { formatDuration, formatTime } from '../ui/format'
import IconButton from '../ui/IconButton.vue'
import { useReadOnly } from '../ui/read-only'

const props = defineProps<{ keyRef: KeyRef }>()

const open = useOpenKey()
const tree = useKeyTree()
const readOnly = useReadOnly()
const { kind } = useWorkspace()
const now = useSourceTime()
const input = useTemplateRef('input')
const editButton = useTemplateRef<ComponentPublicInstance>('editButton')

const editing = ref(false)
const text = ref('')
const problem = ref<string>()
let textAtStart = ''
watch(text, () => (problem.value = undefined))

const date = computed(() => (open.description?.expiry ? formatTime(open.description.expiry.at) : null))
const countdown = computed(() => {
  if (open.deadline === null) return t('No expiry')
  return open.deadline > now.value ? formatDuration(open.deadline - now.value) : t('Expired')
})

async function start(): Promise<void> {
  text.value = textAtStart = date.value ?? ''
  problem.value = undefined
  editing.value = true
  await nextTick()
  input.value?.select()
}

async function stop(): Promise<void> {
  editing.value = false
  await nextTick()
  ;(editButton.value?.$el as HTMLElement | undefined)?.focus()
}

async function save(typed: string): Promise<void> {
  const parsed = parseExpiry(typed)
  if ('problem' in parsed) return void (problem.value = parsed.problem)
  const result = await call('key.setExpiry', { ...props.keyRef, ...parsed })
  if (!result.ok) return void (problem.value = result.error.message)
  await Promise.all([open.refresh(), tree.rows.reload()])
  await stop()
}

/** Untouched text is not saved: it has lost the milliseconds, and an app may have moved the expiry since. */
function submit(): Promise<void> {
  return text.value === textAtStart ? stop() : save(text.value)
}
</script>

<template>
  <section :aria-label="t('Expiry')">
    <h3 class="section-title">
      {{ kind === 'snapshot' ? t('Time to live when saved') : t('Time to live') }}
    </h3>
    <form v-if="editing" @submit.prevent="submit" @keydown.esc.stop="stop">
      <ExpiryInput ref="input" v-model="text" :label="t('Time to live')" size="small" :problem="problem" />
      <div class="buttons">
        <NButton size="tiny" type="primary" attr-type="submit">{{ t('Set expiry') }}</NButton>
        <NButton size="tiny" @click="stop">{{ t('Cancel') }}</NButton>
        <NButton v-if="open.deadline !== null" size="tiny" @click="save('')">{{
          t('Remove expiry')
        }}</NButton>
      </div>
    </form>
    <template v-else>
      <div class="countdown">
        <span role="timer" :aria-label="t('Time to live')">{{ countdown }}</span>
        <IconButton
          v-if="!readOnly"
          ref="editButton"
          :icon="Pencil"
          :label="t('Edit time to live')"
          small
          @click="start"
        />
      </div>
      <p v-if="date" class="date muted">{{ date }}</p>
    </template>
  </section>
</template>

<style scoped>
h3 {
  margin-bottom: 4px;
}

.countdown {
  display: flex;
  align-items: center;
  justify-content: space-between;
  font-size: 15px;
  font-variant-numeric: tabular-nums;
  font-weight: 500;
}

.date {
  font-size: 12px;
  font-variant-numeric: tabular-nums;
}

.buttons {
  display: flex;
  flex-wrap: wrap;
  gap: 6px;
  margin-top: 8px;
}
</style>
