<script setup lang="ts">
import { NButton } from 'naive-ui'
import { watch } from 'vue'
import { t } from '../../language'
import type { StuckScript } from '../../src-main/api/host'
import { host, stuckScript } from '../api/client'
import { confirmDanger, openQuestion } from '../ui/confirm'
import NoticeBar from '../ui/NoticeBar.vue'

let isAsking = false

async function stop({ ticket, kind, name, hasWritten, isUndoable }: StuckScript): Promise<void> {
  const outcome = isUndoable
    ? t('What it has written is taken back, so the store returns to how it was before.')
    : t('What it has written so far stays in the store, and what it had yet to write will be missing.')
  const writes = hasWritten ? outcome : t('It has written nothing, so the store stays as it was.')
  isAsking = true
  const confirmed = await confirmDanger({
    isElsewhere: true,
    title: kind === 'script' ? t('Stop the script?') : t('Stop the function?'),
    message: `${writes} ${t('The app that sent it gets an error.')}`,
    subject: name,
    action: kind === 'script' ? t('Stop script') : t('Stop function'),
  })
  isAsking = false
  if (confirmed) host().stopScript(ticket)
}

// What the question promises no longer holds once the script has ended, or has begun to write.
watch(stuckScript, () => {
  if (isAsking) openQuestion.value?.answer(false)
})
</script>

<template>
  <NoticeBar v-if="stuckScript">
    <strong>{{
      stuckScript.kind === 'script'
        ? t('A Lua script is holding up the store.')
        : t('A Lua function is holding up the store.')
    }}</strong>
    {{ stuckScript.client && t('It came from {client}.', { client: stuckScript.client }) }}
    {{ stuckScript.hasWritten ? t('It has already written.') : t('It has written nothing so far.') }}
    {{ t('Neither apps nor this window are served until it ends.') }}
    <template #actions>
      <NButton size="small" type="primary" @click="stop(stuckScript)">{{ t('Stop…') }}</NButton>
    </template>
  </NoticeBar>
</template>
