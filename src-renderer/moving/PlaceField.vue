<script setup lang="ts">
import { computed, watch } from 'vue'
import SelectInput from '../ui/SelectInput.vue'

export interface Place {
  value: string
  label: string
  databases: number
}

/** A row of a form: a source, and one of its databases. */
const props = defineProps<{ label: string; databaseLabel: string; places: Place[] }>()
const source = defineModel<string>('source', { required: true })
const db = defineModel<number>('db', { required: true })

const databases = computed(() => props.places.find(({ value }) => value === source.value)?.databases ?? 1)
const choices = computed(() =>
  Array.from({ length: databases.value }, (_, db) => ({ value: db, label: `db${db}` })),
)
watch([databases, db], () => db.value >= databases.value && (db.value = 0), { immediate: true })
</script>

<template>
  <div>
    <span aria-hidden="true">{{ label }}</span>
    <div class="place">
      <span v-if="places.length === 1" class="truncate">{{ places[0]!.label }}</span>
      <SelectInput v-else v-model="source" :aria-label="label" :choices="places" />
      <SelectInput v-model="db" :aria-label="databaseLabel" :choices="choices" />
    </div>
  </div>
</template>

<style scoped>
.place {
  display: grid;
  grid-template-columns: minmax(0, 1fr) 88px;
  align-items: center;
  gap: 8px;
}
</style>
