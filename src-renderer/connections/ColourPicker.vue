<script setup lang="ts">
import { t } from '../../language'
import type { ConnectionColour } from '../../src-main/api/connections'
import { colours } from './colours'

const chosen = defineModel<ConnectionColour>({ required: true })
</script>

<template>
  <div class="colour-picker" role="radiogroup" :aria-label="t('Colour')">
    <input
      v-for="({ label, css }, colour) in colours"
      :key="colour"
      v-model="chosen"
      type="radio"
      name="colour"
      :value="colour"
      :aria-label="label"
      :title="label"
      :style="{ color: css }"
    />
  </div>
</template>

<style scoped>
.colour-picker {
  display: flex;
  flex: none;
  align-items: center;
}

input {
  width: 24px;
  height: 24px;
  margin: 0;
  padding: 3px;
  border: 2px solid transparent;
  border-radius: 50%;
  appearance: none;
  background: currentColor content-box;
  outline-offset: 0;
  cursor: pointer;
}

input:checked {
  border-color: currentColor;
}
</style>
