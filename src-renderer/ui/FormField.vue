<script setup lang="ts">
/** A caption above a control, which has to name itself for a screen reader. */
defineProps<{ label: string }>()
defineSlots<{ default(): unknown }>()
</script>

<template>
  <div class="form-field">
    <span class="muted" aria-hidden="true">{{ label }}</span>
    <slot />
  </div>
</template>

<style scoped>
.form-field {
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  align-content: start;
  gap: 4px;
}
</style>
