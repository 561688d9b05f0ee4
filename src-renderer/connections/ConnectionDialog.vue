<script setup lang="ts">
import { CircleCheck } from '@lucide/vue'
import { NButton, NCheckbox } from 'naive-ui'
import { computed, nextTick, ref, shallowRef, useTemplateRef, watch } from 'vue'
import { t } from '../../language'
import type { ConnectFailure, ConnectionDraft } from '../../src-main/api/connections'
import type { Result } from '../../src-main/api/method'
import type { ServerFacts } from '../../src-main/api/server-address'
import { call } from '../api/client'
import { useLocalStore } from '../shell/local-store'
import { useJob } from '../ui/job'
import ModalDialog from '../ui/ModalDialog.vue'
import NoticeBar from '../ui/NoticeBar.vue'
import { draftOf, forgetEarlierSecrets, FormError, formOf } from './connection-form'
import ConnectionFields from './ConnectionFields.vue'
import { useConnections, type FormRequest } from './connections'
import FailureText from './FailureText.vue'
import { useKeychain } from './keychain'
import { releaseOf, topologyNames } from './server-facts'
import UrlField from './UrlField.vue'

const { request } = defineProps<{ request: FormRequest }>()
const emit = defineEmits<{ close: [] }>()

const connections = useConnections()
const store = useLocalStore()
const testing = useJob()
const url = useTemplateRef('url')
const verdict = useTemplateRef('verdict')

const form = ref(formOf(request.from))
const isSaved = connections.findSaved(request.from?.id) !== undefined
const connects = request.purpose === 'connect'
const saves = ref(!connects || (connections.saved.failure === null && (isSaved || !request.from)))
const isSubmitting = ref(false)
const outcome = shallowRef<
  { server: ServerFacts } | { failure: Partial<ConnectFailure> & { message: string } } | null
>(null)
const failure = computed(() => (outcome.value && 'failure' in outcome.value ? outcome.value.failure : null))

const hasSecrets = computed(() =>
  [...Object.values(form.value.typed), ...Object.values(form.value.origins)].some(Boolean),
)
const hasKeychain = useKeychain(() => saves.value && hasSecrets.value)
const title = connects
  ? t('Connect to a server')
  : isSaved
    ? t('Edit the connection')
    : t('Save the connection')

const savingNote = computed(() => {
  if (connections.saved.failure) return connections.saved.failure
  if (!saves.value) return null
  if (store.status?.save.state === 'memory-only')
    return t('This store has no data folder, so it is kept only until Keyglass quits.')
  if (!hasSecrets.value || hasKeychain.value === null) return null
  return hasKeychain.value
    ? t('Passwords and keys are encrypted by the system’s keychain.')
    : t('There is no keychain here, so passwords and keys are asked for each time.')
})

async function report(next: typeof outcome.value): Promise<void> {
  outcome.value = next
  await nextTick()
  verdict.value?.scrollIntoView({ block: 'nearest' })
}

/** Resolves to undefined once it has shown why the draft is refused. */
async function send<Value>(
  ask: (draft: ConnectionDraft) => Promise<Result<Value>>,
): Promise<Value | undefined> {
  outcome.value = null
  if (!(await url.value?.apply())) return undefined
  try {
    const result = await ask(draftOf(form.value))
    if (result.ok) return result.value
    if (result.error.code === 'conflict') forgetEarlierSecrets(form.value)
    await report({ failure: { message: result.error.message } })
  } catch (error) {
    if (!(error instanceof FormError)) throw error
    await report({ failure: { message: error.message } })
  }
  return undefined
}

async function test(): Promise<void> {
  const tested = await send((draft) => testing.run((job) => call('connections.test', { job, draft })))
  if (tested && !('failure' in tested && tested.failure.reason === 'cancelled')) await report(tested)
}

async function submit(): Promise<void> {
  if (isSubmitting.value) return
  isSubmitting.value = true
  const done = await send<unknown>((draft) =>
    connects ? call('connections.open', { draft, saves: saves.value }) : call('connections.save', { draft }),
  )
  isSubmitting.value = false
  if (done === undefined) return
  if (connects) connections.showsList = false
  emit('close')
}

function acceptHostKey(fingerprint: string): Promise<void> {
  form.value.ssh.hostKey = fingerprint
  return test()
}

function chooseMaster(name: string): Promise<void> {
  Object.assign(form.value.sentinel, { isOn: true, name })
  return test()
}

// A verdict is about the fields as they were.
watch(
  form,
  () => {
    testing.cancel()
    outcome.value = null
  },
  { deep: true, flush: 'sync' },
)
</script>

<template>
  <ModalDialog :title="title" :width="580" @submit="submit" @close="emit('close')">
    <UrlField ref="url" v-model="form" />
    <ConnectionFields v-model="form" />
    <div v-if="connects || savingNote" class="saving">
      <NCheckbox v-if="connects" v-model:checked="saves" :disabled="connections.saved.failure !== null">
        {{ isSaved ? t('Save these changes') : t('Save this connection') }}
      </NCheckbox>
      <p v-if="savingNote" class="muted">{{ savingNote }}</p>
    </div>
    <div v-if="outcome" ref="verdict" class="verdict">
      <p v-if="'server' in outcome" class="works" role="status">
        <CircleCheck :size="15" aria-hidden="true" />
        {{
          t('It works: {release}, {topology}.', {
            release: releaseOf(outcome.server),
            topology: topologyNames[outcome.server.topology],
          })
        }}
      </p>
      <NoticeBar v-else-if="failure">
        <FailureText :failure="failure" />
        <span v-if="failure.reason === 'unknown-host-key' || failure.masters?.length" class="choices">
          <NButton v-if="failure.fingerprint" size="small" @click="acceptHostKey(failure.fingerprint)">
            {{ t('Accept this key') }}
          </NButton>
          <NButton v-for="name in failure.masters" :key="name" size="small" @click="chooseMaster(name)">{{
            name
          }}</NButton>
        </span>
      </NoticeBar>
    </div>
    <template #actions>
      <NButton @click="testing.progress ? testing.cancel() : test()">{{
        testing.progress ? t('Stop testing') : t('Test')
      }}</NButton>
      <span class="spacer" />
      <NButton @click="emit('close')">{{ t('Cancel') }}</NButton>
      <NButton type="primary" attr-type="submit" :loading="isSubmitting">
        {{ connects ? t('Connect') : t('Save') }}
      </NButton>
    </template>
  </ModalDialog>
</template>

<style scoped>
.saving {
  padding-top: 10px;
  border-top: 1px solid var(--border);
}

.saving p {
  font-size: 12px;
}

.verdict {
  scroll-margin: 20px;
}

.works,
.choices {
  display: flex;
  align-items: center;
  gap: 8px;
}

.works {
  padding: 8px 12px;
  background: var(--accent-soft);
}

.works > .lucide {
  color: var(--accent);
}

.choices {
  flex-wrap: wrap;
  margin: 6px 0 2px;
}
</style>
