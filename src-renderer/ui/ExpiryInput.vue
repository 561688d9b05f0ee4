<script setup lang="ts">
import { NInput, type InputInst } from 'naive-ui'
import { computed, useId, useTemplateRef } from 'vue'
import { t } from '../../language'
import { usePresent } from '../shell/source-clock'
import { parseExpiry } from './expiry-text'
import { formatDuration, formatTime } from './format'

/** A field for `parseExpiry`, which says below it how the text is read. `problem` takes that line's place. */
defineProps<{ label: string; problem?: string; size?: 'small' }>()
const text = defineModel<string>({ required: true })

const input = useTemplateRef<InputInst>('input')
const hintId = useId()
const now = usePresent()

const reading = computed(() => {
  const parsed = parseExpiry(text.value)
  if ('problem' in parsed) return t('Such as 90s, 2h, 1h 30m or YYYY-MM-DD HH:MM')
  const { expiry } = parsed
  if (!expiry) return t('Never expires')
  if ('after' in expiry) return t('Expires at {time}', { time: formatTime(now.value + expiry.after) ?? '' })
  return expiry.at > now.value
    ? t('Expires in {time}', { time: formatDuration(expiry.at - now.value) })
    : t('That is in the past')
})

defineExpose({ select: () => input.value?.select() })
</script>

<template>
  <div>
    <NInput
      ref="input"
      v-model:value="text"
      class="data"
      :placeholder="t('90s, 2h or a date')"
      :size="size"
      :status="problem ? 'warning' : undefined"
      :input-props="{ 'aria-label': label, 'aria-describedby': hintId, spellcheck: false }"
    />
    <p v-if="problem" :id="hintId" class="problem" role="alert">{{ problem }}</p>
    <p v-else :id="hintId" class="muted">{{ reading }}</p>
  </div>
</template>

<style scoped>
p {
  margin-top: 4px;
  font-size: 12px;
}

.problem {
  color: var(--warning);
}
</style>
