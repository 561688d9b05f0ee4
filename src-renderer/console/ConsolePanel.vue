<script setup lang="ts">
import { Eraser, Languages } from '@lucide/vue'
import { NButton } from 'naive-ui'
import { computed, nextTick, onActivated, ref, useTemplateRef, watch } from 'vue'
import { t } from '../../language'
import type { TypedCommand } from '../../src-main/api/console'
import { call } from '../api/client'
import { usePreference } from '../api/preferences'
import { useAction } from '../shell/actions'
import { useTabs } from '../shell/tabs'
import { useWorkspace } from '../shell/workspace'
import IconButton from '../ui/IconButton.vue'
import NoticeBar from '../ui/NoticeBar.vue'
import { useReadOnly } from '../ui/read-only'
import CommandInput from './CommandInput.vue'
import ConsoleOutput from './ConsoleOutput.vue'
import { withEntry } from './history'
import { useTerminals } from './terminals'

const workspace = useWorkspace()
const readOnly = useReadOnly()
// Each tab has a dock of its own, so neither changes.
const terminal = useTerminals().of(workspace.database.source)
const sourceName = useTabs().current?.name
const welcome =
  workspace.kind === 'snapshot'
    ? t('Commands that only read run on this snapshot, as in redis-cli.')
    : readOnly
      ? t('Commands that only read run on this server, as in redis-cli. Unlock it for the others.')
      : t('Commands run in the database that you are browsing, as in redis-cli.')
const { state, scrollback, keepsText } = terminal
const history = usePreference<string[]>('console.history', [])
const input = useTemplateRef('input')
const output = useTemplateRef('output')
const problem = ref('')

const canInterrupt = computed(() => state.isRunning || state.session.listensTo !== null)

/** Text that is refused goes back into the field, to be mended. */
async function parse(text: string): Promise<TypedCommand[]> {
  const result = await call('console.parse', { text })
  if (result.ok) {
    history.value = withEntry(history.value, result.value.map(({ shown }) => shown).join('\n'))
    return result.value
  }
  state.draft = text + state.draft
  problem.value = result.error.message
  return []
}

function submit(): void {
  const text = state.draft
  state.draft = problem.value = ''
  output.value?.showEnd()
  if (text.trim() !== '') void terminal.submit(workspace.database.db, parse(text))
}

function interrupt(): void {
  if (canInterrupt.value) void terminal.interrupt()
  input.value?.focus()
}

/** With a selection, Ctrl+C copies as ever. */
function onControlC(): void {
  if (!getSelection()?.toString()) interrupt()
}

function focusUnlessSelecting(): void {
  if (getSelection()?.isCollapsed) input.value?.focus()
}

function clear(): void {
  scrollback.clear()
  input.value?.focus()
}

watch(
  () => state.draft,
  () => (problem.value = ''),
  { flush: 'sync' },
)
// Not when the arrows are stepping through the dock's tabs.
onActivated(async () => {
  await nextTick()
  if (!document.activeElement?.matches('[role="tab"]:focus-visible')) input.value?.focus()
})
useAction({ id: 'console-clear', title: t('Clear the console'), icon: Eraser, run: clear })
useAction({
  id: 'console-forget',
  title: t("Forget the console's history"),
  icon: Eraser,
  when: () => history.value.length > 0,
  run: () => (history.value = []),
})
</script>

<template>
  <div class="console" @keydown.ctrl.c.exact="onControlC" @keydown.ctrl.l.exact.prevent="clear">
    <ConsoleOutput
      ref="output"
      :scrollback="scrollback"
      :aria-busy="state.isRunning"
      @click="focusUnlessSelecting"
    >
      <template #empty>
        <p class="welcome muted">
          {{ welcome }}
          <br />
          {{ t('Tab completes, the arrows recall, and Shift+Enter adds a line.') }}
        </p>
      </template>
    </ConsoleOutput>
    <NoticeBar v-if="problem">{{ problem }}</NoticeBar>
    <div class="entry">
      <span class="prompt data" role="status" :aria-label="t('Prompt')">
        <span v-if="sourceName" class="source truncate">{{ `${sourceName} ` }}</span>{{
          terminal.promptIn(workspace.database.db)
        }}
      </span>
      <CommandInput
        ref="input"
        v-model="state.draft"
        :database="workspace.database"
        :history="history"
        @submit="submit"
        @escape="interrupt"
      />
      <span v-if="canInterrupt" class="waiting" :class="{ late: !state.session.listensTo }">
        <span class="muted">{{ state.isRunning ? t('Waiting for a reply…') : t('Listening…') }}</span>
        <NButton size="tiny" @click="interrupt">{{ state.isRunning ? t('Cancel') : t('Stop') }}</NButton>
      </span>
      <IconButton
        small
        :icon="Languages"
        :label="t('Show UTF-8 in replies as text')"
        :aria-pressed="keepsText"
        @click="keepsText = !keepsText"
      />
      <IconButton small :icon="Eraser" :label="t('Clear the console')" @click="clear" />
    </div>
  </div>
</template>

<style scoped>
.console {
  display: flex;
  flex: 1;
  flex-direction: column;
  min-height: 0;
}

.welcome {
  font-size: 12px;
  line-height: 18px;
}

.entry {
  display: flex;
  flex: none;
  align-items: flex-start;
  gap: 7px;
  padding: 7px 8px 7px 12px;
  border-top: 1px solid var(--border);
}

.entry:focus-within {
  box-shadow: inset 2px 0 var(--accent);
}

.prompt {
  display: flex;
  color: var(--accent);
  line-height: 18px;
}

.source {
  max-width: 180px;
}

.waiting {
  display: flex;
  align-items: center;
  gap: 8px;
  height: 18px;
  font-size: 12px;
}

.entry > .icon-button {
  margin-block: -1px;
}

/* Most commands end before this would show. */
.late {
  animation: appear 0s 0.25s backwards;
}

@keyframes appear {
  from {
    visibility: hidden;
  }
}
</style>
