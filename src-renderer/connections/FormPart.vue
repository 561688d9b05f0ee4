<script setup lang="ts">
import { NCheckbox } from 'naive-ui'

/** Fields that most connections have no use for, behind a switch. */
defineProps<{ title: string }>()
const isOn = defineModel<boolean>({ required: true })
</script>

<template>
  <section class="form-part">
    <NCheckbox v-model:checked="isOn">{{ title }}</NCheckbox>
    <div v-if="isOn" class="form-rows"><slot /></div>
  </section>
</template>

<style scoped>
.form-part {
  display: grid;
  gap: 8px;
}

.form-part + .form-part {
  margin-top: -6px;
}

.form-rows {
  margin-bottom: 10px;
}

.n-checkbox {
  justify-self: start;
}
</style>
