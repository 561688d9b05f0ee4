<script setup lang="ts">
import { NButton } from 'naive-ui'
import { computed } from 'vue'
import { t } from '../../language'
import { useCopy } from '../ui/clipboard'
import { discardDrafts, draftsOf } from '../ui/drafts'
import NoticeBar from '../ui/NoticeBar.vue'

/** What was typed for a key that has gone, and so has no editor to show it. */
const { owner } = defineProps<{ owner: string }>()

const copy = useCopy()
const texts = computed(() => draftsOf(owner).map(({ text }) => text))
</script>

<template>
  <NoticeBar v-if="texts.length > 0">
    {{ t('What you typed is kept, and comes back if the key does.') }}
    <template #actions>
      <NButton size="small" @click="copy(texts.join('\n'))">{{ t('Copy my text') }}</NButton>
      <NButton size="small" @click="discardDrafts(owner)">{{ t('Discard my edit') }}</NButton>
    </template>
  </NoticeBar>
</template>
