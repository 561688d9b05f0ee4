import { defineStore } from 'pinia'
import { ref } from 'vue'
import { usePreference } from '../api/preferences'

/** Which of the rail's pages and the dock's panels are in front. */
export const useLayout = defineStore('layout', () => {
  const page = ref('keys')
  const panel = usePreference('layout.panel', 'console')
  const isDockOpen = usePreference('layout.dock', false)
  const isInspectorOpen = usePreference('layout.inspector', true)

  function showPage(id: string): void {
    page.value = id
  }

  function showPanel(id: string): void {
    panel.value = id
    isDockOpen.value = true
  }

  return { page, panel, isDockOpen, isInspectorOpen, showPage, showPanel }
})
