<script setup lang="ts">
import { Search } from '@lucide/vue'
import { t } from '../../language'
import type { Place } from '../../src-main/api/editors/value'
import type { ValueText } from '../editors/shared/value-text'
import IconButton from '../ui/IconButton.vue'
import ReadingPicker from './ReadingPicker.vue'
import ValueFileButtons from './ValueFileButtons.vue'

/** The controls above a value, for a row that the caller lays out. */
defineProps<{ value: ValueText; place: Place; subject?: string; readonly: boolean }>()
defineEmits<{ find: []; loaded: [] }>()
</script>

<template>
  <ReadingPicker
    v-if="value.shown"
    :reading="value.shown.decoded"
    :is-part="value.shown.part.parts > 1"
    :is-chosen="value.isChosen"
    :choose="value.choose"
  />
  <span class="spacer" />
  <span class="buttons">
    <IconButton
      :icon="Search"
      :label="t('Find in the value')"
      :disabled="!value.shown || value.shown.decoded.format === 'image'"
      @click="$emit('find')"
    />
    <ValueFileButtons
      :value="value"
      :place="place"
      :subject="subject"
      :readonly="readonly"
      @loaded="$emit('loaded')"
    />
  </span>
</template>

<style scoped>
.buttons {
  display: flex;
  gap: 2px;
}
</style>
