<script setup lang="ts">
import { Eraser, Pause, Play } from '@lucide/vue'
import { t } from '../../language'
import SearchInput from '../ui/SearchInput.vue'
import IconButton from '../ui/IconButton.vue'
import SelectInput from '../ui/SelectInput.vue'
import { useHistory } from './history'

const history = useHistory()
const { view } = history

const scopes = [
  { value: false, label: t('All keys') },
  { value: true, label: t('This key') },
]
const origins = [
  { value: null, label: t('By anyone') },
  { value: 'app', label: t('By apps') },
  { value: 'window', label: t('By the window') },
  { value: 'store', label: t('By the store') },
] as const
</script>

<template>
  <div class="toolbar">
    <SelectInput v-model="view.followsKey" :choices="scopes" :aria-label="t('Whose history')" />
    <SearchInput v-if="!view.followsKey" v-model="view.pattern" :label="t('Key')" />
    <SearchInput v-model="view.command" class="narrow" :label="t('Command')" />
    <SearchInput v-model="view.client" class="narrow" :label="t('Client')" />
    <SelectInput v-model="view.origin" :choices="origins" :aria-label="t('Made by')" />
    <span class="spacer" />
    <IconButton
      :icon="history.status?.isPaused ? Play : Pause"
      :label="history.status?.isPaused ? t('Resume history') : t('Pause history')"
      @click="history.pause(!history.status?.isPaused)"
    />
    <IconButton
      :icon="Eraser"
      :label="t('Clear history')"
      :disabled="!history.status?.usedBytes"
      @click="history.clear"
    />
  </div>
</template>

<style scoped>
.select-input {
  flex: none;
}

.toolbar > .search-input {
  min-width: 80px;
}

.toolbar > .narrow {
  max-width: 150px;
}
</style>
