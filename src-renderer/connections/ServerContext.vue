<script setup lang="ts">
import { computed } from 'vue'
import { useTabs } from '../shell/tabs'
import { provideDialogContext } from '../ui/dialog-context'
import { colours } from './colours'

/** While the server in front is unlocked, the dialogs inside this bear its name and colour. */
const { applies } = defineProps<{ applies: boolean }>()

const tabs = useTabs()

provideDialogContext(
  computed(() => {
    const { server } = tabs
    if (!applies || !server || server.isReadOnly) return null
    return { name: server.name, colour: colours[server.connection.colour].css }
  }),
)
</script>

<template>
  <slot />
</template>
