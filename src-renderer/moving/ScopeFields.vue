<script setup lang="ts">
import { NInput } from 'naive-ui'
import { watch } from 'vue'
import { t } from '../../language'
import SelectInput from '../ui/SelectInput.vue'
import type { MoveScope } from './move-scope'
import PlaceField, { type Place } from './PlaceField.vue'

/** The rows of a form that say which keys to move. */
defineProps<{ places: Place[] }>()
const scope = defineModel<MoveScope>({ required: true })

watch(
  () => scope.value.choices.length,
  () => (scope.value.name = 'pattern'),
)
</script>

<template>
  <PlaceField
    v-model:source="scope.source"
    v-model:db="scope.db"
    :label="t('From')"
    :database-label="t('From database')"
    :places="places"
  />
  <label v-if="scope.choices.length > 1">
    <span>{{ t('Keys') }}</span>
    <SelectInput v-model="scope.name" :choices="scope.choices" />
  </label>
  <label v-if="scope.name === 'pattern'">
    <span>{{ t('Pattern') }}</span>
    <NInput
      v-model:value="scope.pattern"
      class="data"
      :placeholder="t('Any name, or as in user:*')"
      :input-props="{ spellcheck: false }"
    />
  </label>
</template>
