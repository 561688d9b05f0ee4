<script setup lang="ts">
import { NCheckbox } from 'naive-ui'
import { computed, ref } from 'vue'
import { t, tn } from '../../language'
import type { BulkAction, BulkReport } from '../../src-main/api/bulk'
import { parseExpiry } from '../ui/expiry-text'
import ExpiryInput from '../ui/ExpiryInput.vue'
import BulkDialog from './BulkDialog.vue'
import type { KeySet } from './key-dialogs'

defineProps<{ keys: KeySet }>()

const text = ref('')
const never = ref(false)

const action = computed<BulkAction | null>(() => {
  if (never.value) return { kind: 'expire', expiry: null }
  if (text.value.trim() === '') return null
  const parsed = parseExpiry(text.value)
  return 'problem' in parsed ? null : { kind: 'expire', ...parsed }
})
const removes = computed(() => action.value?.kind === 'expire' && action.value.expiry === null)

function question(count: number): string {
  return removes.value
    ? tn(count, 'Remove the expiry of {count} key?', 'Remove the expiry of {count} keys?')
    : tn(count, 'Set the expiry of {count} key?', 'Set the expiry of {count} keys?')
}

function outcome({ done }: BulkReport): string {
  return removes.value
    ? tn(done, 'Removed the expiry of {count} key.', 'Removed the expiry of {count} keys.')
    : tn(done, 'Set the expiry of {count} key.', 'Set the expiry of {count} keys.')
}
</script>

<template>
  <BulkDialog
    :keys="keys"
    :question="question"
    :outcome="outcome"
    :verb="removes ? t('Remove expiry') : t('Set expiry')"
    :action="action"
  >
    <ExpiryInput v-if="!never" v-model="text" :label="t('Time to live')" :class="{ unread: text === '' }" />
    <NCheckbox v-model:checked="never">{{ t('Never expire') }}</NCheckbox>
  </BulkDialog>
</template>

<style scoped>
/* Here an empty field means no choice yet, and not "never". */
.unread :deep(p) {
  visibility: hidden;
}
</style>
