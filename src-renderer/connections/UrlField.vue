<script setup lang="ts">
import { ref } from 'vue'
import { t } from '../../language'
import { call } from '../api/client'
import { fillFromUrl, type ConnectionForm } from './connection-form'
import TextField from './TextField.vue'

/** Fills the form from a URL, and then empties itself, so that the password does not stay on screen. */
const form = defineModel<ConnectionForm>({ required: true })

const text = ref('')
const problem = ref('')
let reading = Promise.resolve()

async function read(): Promise<void> {
  const url = text.value
  problem.value = ''
  if (url.trim() === '') return
  const result = await call('connections.readUrl', { url })
  if (url !== text.value) return
  if (!result.ok) return void (problem.value = result.error.message)
  fillFromUrl(form.value, url, result.value.address, result.value.secrets)
  text.value = ''
}

/** Resolves to false if the field holds something that is no URL. */
async function apply(): Promise<boolean> {
  await (reading = reading.then(read))
  return problem.value === ''
}

function onInput(event: Event): void {
  if (/^insertFrom(Paste|Drop)$/.test((event as InputEvent).inputType)) void apply()
}

defineExpose({ apply })
</script>

<template>
  <div class="url-field" @input="onInput" @change="apply">
    <TextField
      v-model="text"
      class="data"
      :label="t('URL')"
      placeholder="redis://user:password@host:6379/0"
    />
    <p v-if="problem" class="problem" role="alert">{{ problem }}</p>
    <p v-else class="muted" role="status">
      {{
        form.pastedUrl
          ? t('The form has been filled in from the URL.')
          : t('Paste a URL, or fill in the form. A cluster is recognised from any of its nodes.')
      }}
    </p>
  </div>
</template>

<style scoped>
.url-field {
  display: grid;
  gap: 4px;
}

p {
  font-size: 12px;
}

.problem {
  color: var(--warning);
}
</style>
