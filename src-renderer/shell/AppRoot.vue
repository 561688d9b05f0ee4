<script setup lang="ts">
import { NConfigProvider, NMessageProvider } from 'naive-ui'
import ConfirmDialog from '../ui/ConfirmDialog.vue'
import { useTheme } from '../ui/theme'
import AppWindow from './AppWindow.vue'

const theme = useTheme()
</script>

<template>
  <NConfigProvider v-bind="theme" abstract preflight-style-disabled>
    <NMessageProvider placement="bottom" :max="3" container-style="bottom: 64px" keep-alive-on-hover>
      <AppWindow />
      <ConfirmDialog />
    </NMessageProvider>
  </NConfigProvider>
</template>
