<script setup lang="ts">
import { Settings } from '@lucide/vue'
import { ref } from 'vue'
import { t } from '../../language'
import { useAction } from '../shell/actions'
import IconButton from '../ui/IconButton.vue'
import SettingsDialog from './SettingsDialog.vue'

const isOpen = ref(false)

useAction({
  id: 'settings',
  title: t('Settings…'),
  icon: Settings,
  shortcut: 'Mod+,',
  run: () => (isOpen.value = true),
})
</script>

<template>
  <IconButton :icon="Settings" :label="t('Settings')" @click="isOpen = true" />
  <SettingsDialog v-if="isOpen" @close="isOpen = false" />
</template>
