<script setup lang="ts">
import { NCheckbox, NInput } from 'naive-ui'
import { computed, ref } from 'vue'
import { t, tn } from '../../language'
import type { ImportChoices } from '../../src-main/api/snapshots'
import { textToBytes } from '../ui/bytes'
import SelectInput from '../ui/SelectInput.vue'

/** `keyCounts` are the file's, by database number. */
const { keyCounts } = defineProps<{ keyCounts: number[] }>()
const choices = defineModel<ImportChoices>({ required: true })

const pattern = ref('')
const sources = computed(() => [
  { value: null, label: t('All of the file’s') },
  ...keyCounts.flatMap((keys, db) =>
    keys > 0 ? { value: db, label: tn(keys, 'db{db} ({count} key)', 'db{db} ({count} keys)', { db }) } : [],
  ),
])
const destinations = computed(() => keyCounts.map((_, db) => ({ value: db, label: `db${db}` })))
const collisionRules = [
  { value: 'overwrite', label: t('Overwrite it with the file’s') },
  { value: 'keep', label: t('Keep the store’s') },
] as const
const modes = computed(() => {
  const { database } = choices.value
  return [
    { value: 'merge', name: t('Merge'), effect: t('Adds to what the local store holds.') },
    {
      value: 'replace',
      name: t('Replace'),
      effect: database
        ? t('First empties db{db}.', { db: database.into })
        : t('First empties every database.'),
    },
  ] as const
})

function change(changes: Partial<ImportChoices>): void {
  choices.value = { ...choices.value, ...changes }
}

function typePattern(text: string): void {
  pattern.value = text
  change({ pattern: text === '' ? null : textToBytes(text) })
}
</script>

<template>
  <div class="modes" role="radiogroup" :aria-label="t('What becomes of the store’s keys')">
    <label v-for="{ value, name, effect } in modes" :key="value">
      <input type="radio" name="mode" :checked="choices.mode === value" @change="change({ mode: value })" />
      <strong>{{ name }}</strong>
      <span class="muted">{{ effect }}</span>
    </label>
  </div>
  <div class="form-rows">
    <label>
      <span>{{ t('If a key exists') }}</span>
      <SelectInput
        :model-value="choices.collisions"
        :choices="collisionRules"
        :disabled="choices.mode === 'replace'"
        @update:model-value="change({ collisions: $event })"
      />
    </label>
    <label>
      <span>{{ t('Pattern') }}</span>
      <NInput
        :value="pattern"
        class="data"
        :placeholder="t('Any name, or as in user:*')"
        :input-props="{ spellcheck: false }"
        @update:value="typePattern"
      />
    </label>
    <div>
      <span aria-hidden="true">{{ t('Database') }}</span>
      <div class="databases">
        <SelectInput
          :aria-label="t('From database')"
          :model-value="choices.database?.from ?? null"
          :choices="sources"
          @update:model-value="change({ database: $event === null ? null : { from: $event, into: $event } })"
        />
        <template v-if="choices.database">
          <span class="muted" aria-hidden="true">{{ t('into') }}</span>
          <SelectInput
            :aria-label="t('Into database')"
            :model-value="choices.database.into"
            :choices="destinations"
            @update:model-value="change({ database: { ...choices.database!, into: $event } })"
          />
        </template>
      </div>
    </div>
    <div>
      <span aria-hidden="true">{{ t('Expired keys') }}</span>
      <NCheckbox :checked="choices.revive" @update:checked="change({ revive: $event })">{{
        t('Revive them, without an expiry')
      }}</NCheckbox>
    </div>
  </div>
</template>

<style scoped>
.modes {
  display: grid;
  grid-template-columns: 1fr 1fr;
  gap: 8px;
}

.modes label {
  display: grid;
  grid-template-columns: auto 1fr;
  align-items: center;
  gap: 1px 10px;
  padding: 8px 12px;
  border: 1px solid var(--border-strong);
  border-radius: 6px;
  cursor: pointer;
}

.modes label:has(:checked) {
  border-color: var(--accent);
}

.modes input {
  margin: 0;
  outline-offset: 1px;
  accent-color: var(--accent);
}

.modes strong {
  font-weight: 600;
}

.modes span {
  grid-column: 2;
}

.databases {
  display: flex;
  align-items: center;
  gap: 8px;
}

.databases > .muted {
  flex: none;
}
</style>
