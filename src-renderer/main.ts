import { createPinia } from 'pinia'
import { createApp, type Component } from 'vue'
import { connect } from './api/client'
import { connectHost } from './host'
import AppRoot from './shell/AppRoot.vue'
import './ui/base.css'

connect(connectHost())
createApp(AppRoot as Component)
  .use(createPinia())
  .mount('#app')
