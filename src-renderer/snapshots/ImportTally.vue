<script setup lang="ts">
import { computed } from 'vue'
import type { ShownType } from '../../src-main/api/common'
import type { ImportChoices, ImportTally } from '../../src-main/api/snapshots'
import { formatCount, formatCountOf } from '../ui/format'
import TypeBadge from '../ui/TypeBadge.vue'
import FactList from './FactList.vue'

/** What an import will do or, with `done`, what it did. */
const { tally, choices, done } = defineProps<{
  tally: ImportTally | null
  choices: ImportChoices
  done?: boolean
}>()

const types = computed(() =>
  (Object.entries(tally?.byType ?? {}) as [ShownType, number][]).sort(([, a], [, b]) => b - a),
)

const facts = computed((): Record<string, string> => {
  if (!tally) return { Keys: 'Counting…' }
  const { keys, libraries, collisions, collisionNames, expired, expiredFields, dropped } = tally
  const say = (subject: string, fate: string): string => `${subject} ${done ? '' : 'will be '}${fate}`
  const names = `${collisionNames.join(', ')}${collisions > collisionNames.length ? ', …' : ''}`
  const lapsed = [
    expired > 0 && formatCountOf(expired, 'key'),
    expiredFields > 0 && formatCountOf(expiredFields, 'hash field'),
  ]
    .filter(Boolean)
    .join(' and ')
  const place = choices.database ? `db${choices.database.into}` : 'the store'
  const collided = say(
    formatCountOf(collisions, 'key'),
    choices.collisions === 'keep' ? 'kept' : 'overwritten',
  )
  return {
    Keys: say(formatCount(keys), 'imported'),
    ...(libraries > 0 && { 'Function libraries': say(formatCount(libraries), 'loaded') }),
    ...(choices.mode === 'replace'
      ? { 'In the store': say(formatCountOf(dropped, 'key'), `deleted from ${place}`) }
      : { 'In the store too': collisions > 0 ? `${collided}: ${names}` : 'None' }),
    'Already expired': lapsed ? say(lapsed, choices.revive ? 'revived' : 'left out') : 'None',
  }
})
</script>

<template>
  <FactList :label="done ? 'What happened' : 'What will happen'" :facts="facts">
    <template #Keys>
      <ul v-if="types.length > 0" aria-label="Keys by type">
        <li v-for="[type, count] in types" :key="type">
          <TypeBadge :type="type" /> {{ formatCount(count) }}
        </li>
      </ul>
    </template>
  </FactList>
</template>

<style scoped>
ul {
  display: flex;
  flex-wrap: wrap;
  gap: 4px 12px;
  margin: 4px 0 2px;
  padding: 0;
  list-style: none;
}
</style>
