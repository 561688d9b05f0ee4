<script setup lang="ts">
import { NButton } from 'naive-ui'
import { watch } from 'vue'
import type { StuckScript } from '../../src-main/api/host'
import { host, stuckScript } from '../api/client'
import { confirmDanger, openQuestion } from '../ui/confirm'
import NoticeBar from '../ui/NoticeBar.vue'

let isAsking = false

async function stop({ ticket, kind, name, hasWritten, isUndoable }: StuckScript): Promise<void> {
  const outcome = isUndoable
    ? `What it has written is taken back, so the store returns to how it was before the ${kind}.`
    : 'What it has written so far stays in the store, and what it had yet to write will be missing.'
  const writes = hasWritten ? outcome : 'It has written nothing, so the store stays as it was.'
  isAsking = true
  const confirmed = await confirmDanger({
    title: `Stop the ${kind}?`,
    message: `${writes} The app that sent it gets an error.`,
    subject: name,
    action: `Stop ${kind}`,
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
    <strong>A Lua {{ stuckScript.kind }} is holding up the store.</strong>
    {{ stuckScript.client ? `It came from ${stuckScript.client}, and has` : 'It has' }}
    {{ stuckScript.hasWritten ? 'already written' : 'written nothing so far' }}. Neither apps nor this window
    are served until it ends.
    <template #actions>
      <NButton size="small" type="primary" @click="stop(stuckScript)">Stop…</NButton>
    </template>
  </NoticeBar>
</template>
