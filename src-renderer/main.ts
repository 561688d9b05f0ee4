import { createPinia } from 'pinia'
import { createApp } from 'vue'
import { connect } from './api/client'
import { connectHost } from './host'
import AppRoot from './shell/AppRoot.vue'
import './ui/base.css'

connect(connectHost())
createApp(AppRoot).use(createPinia()).mount('#app')
