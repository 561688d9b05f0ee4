import { createPinia } from 'pinia'
import { createApp, type Component } from 'vue'
import { connect } from './api/client'
import { loadPreferences } from './api/preferences'
import { connectHost } from './host'
import { adoptLanguage } from './shell/language'
import './ui/base.css'

async function start(): Promise<void> {
  connect(connectHost())
  await loadPreferences()
  await adoptLanguage()
  const root = (await import('./shell/AppRoot.vue')) as { default: Component }
  createApp(root.default).use(createPinia()).mount('#app')
}

void start()
