<script setup lang="ts">
import { NConfigProvider, NMessageProvider, zhCN } from 'naive-ui'
import { watchEffect } from 'vue'
import { host, link } from '../api/client'
import ServerContext from '../connections/ServerContext.vue'
import { openQuestion } from '../ui/confirm'
import ConfirmDialog from '../ui/ConfirmDialog.vue'
import { useTheme, useThemeChoice } from '../ui/theme'
import AppWindow from './AppWindow.vue'
import { languageOf, useLanguageChoice } from './language'
import { useLocalStore } from './local-store'

const store = useLocalStore()
const theme = useTheme()
const themeChoice = useThemeChoice()
const language = languageOf(useLanguageChoice().value)

watchEffect(() => host().setAppearance?.({ language, theme: themeChoice.value }))
watchEffect(() => store.status && host().setAddress?.(link.value.state === 'open' ? store.url : null))
</script>

<template>
  <NConfigProvider
    v-bind="theme"
    :locale="language === 'zh-CN' ? zhCN : null"
    abstract
    preflight-style-disabled
  >
    <NMessageProvider placement="bottom" :max="3" container-style="bottom: 64px" keep-alive-on-hover>
      <AppWindow />
      <ServerContext :applies="!openQuestion?.isElsewhere"><ConfirmDialog /></ServerContext>
    </NMessageProvider>
  </NConfigProvider>
</template>
