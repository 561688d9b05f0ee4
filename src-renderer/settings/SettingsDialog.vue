<script setup lang="ts">
import { NButton } from 'naive-ui'
import { t } from '../../language'
import { preferencesSaved } from '../api/preferences'
import { languageOf, useLanguageChoice, type LanguageChoice } from '../shell/language'
import { useLocalStore } from '../shell/local-store'
import ModalDialog from '../ui/ModalDialog.vue'
import SelectInput from '../ui/SelectInput.vue'
import { useThemeChoice, type ThemeChoice } from '../ui/theme'

const emit = defineEmits<{ close: [] }>()

const store = useLocalStore()
const theme = useThemeChoice()
const language = useLanguageChoice()

const themes: { value: ThemeChoice; label: string }[] = [
  { value: 'system', label: t('As the system') },
  { value: 'light', label: t('Light') },
  { value: 'dark', label: t('Dark') },
]
// Each in its own words, for a reader who cannot read the current one.
const languages: { value: LanguageChoice; label: string }[] = [
  { value: 'system', label: t('As the system') },
  { value: 'en', label: 'English' },
  { value: 'zh-CN', label: '简体中文' },
]

async function close(): Promise<void> {
  emit('close')
  if (languageOf(language.value) === document.documentElement.lang) return
  await preferencesSaved()
  location.reload()
}
</script>

<template>
  <ModalDialog :title="t('Settings')" @submit="close" @close="close">
    <div class="form-rows">
      <label>
        <span>{{ t('Theme') }}</span>
        <SelectInput v-model="theme" :choices="themes" />
      </label>
      <label>
        <span>{{ t('Language') }}</span>
        <SelectInput v-model="language" :choices="languages" />
      </label>
    </div>
    <p v-if="store.status?.save.state === 'memory-only'" class="muted">
      {{ t('This store has no data folder, so settings last until Keyglass quits.') }}
    </p>
    <template #actions>
      <NButton type="primary" attr-type="submit">{{ t('Done') }}</NButton>
    </template>
  </ModalDialog>
</template>
