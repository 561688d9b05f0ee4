<script setup lang="ts">
import { Scissors } from '@lucide/vue'
import { ref, type Component } from 'vue'
import { useAction } from '../../shell/actions'
import IconButton from '../../ui/IconButton.vue'

const props = defineProps<{ label: string; dialog: Component }>()

const isOpen = ref(false)
useAction({ id: 'editor.trim', title: props.label, icon: Scissors, run: () => (isOpen.value = true) })
</script>

<template>
  <IconButton :icon="Scissors" :label="label" @click="isOpen = true" />
  <component :is="dialog" v-if="isOpen" @close="isOpen = false" />
</template>
