<script setup lang="ts">
import { computed } from 'vue'
import { t, tn } from '../../language'
import type { ShownType } from '../../src-main/api/common'
import type { ImportChoices, ImportTally } from '../../src-main/api/snapshots'
import { formatCount } from '../ui/format'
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

const keysTerm = t('Keys')

const facts = computed((): Record<string, string> => {
  if (!tally) return { [keysTerm]: t('Counting…') }
  const { keys, libraries, collisions, expired, expiredFields } = tally
  const lapsed = [expired > 0 && ofExpiredKeys(expired), expiredFields > 0 && ofExpiredFields(expiredFields)]
  return {
    [keysTerm]: done
      ? tn(keys, '{count} imported', '{count} imported')
      : tn(keys, '{count} will be imported', '{count} will be imported'),
    ...(libraries > 0 && {
      [t('Function libraries')]: done
        ? tn(libraries, '{count} loaded', '{count} loaded')
        : tn(libraries, '{count} will be loaded', '{count} will be loaded'),
    }),
    ...(choices.mode === 'replace'
      ? { [t('In the store')]: ofDropped(tally.dropped) }
      : { [t('In the store too')]: collisions > 0 ? ofCollisions(tally) : t('None') }),
    [t('Already expired')]: lapsed.filter(Boolean).join(' · ') || t('None'),
  }
})

function ofDropped(count: number): string {
  const db = choices.database?.into
  if (db === undefined) {
    return done
      ? tn(count, '{count} key deleted from the store', '{count} keys deleted from the store')
      : tn(count, '{count} key will be deleted from the store', '{count} keys will be deleted from the store')
  }
  return done
    ? tn(count, '{count} key deleted from db{db}', '{count} keys deleted from db{db}', { db })
    : tn(count, '{count} key will be deleted from db{db}', '{count} keys will be deleted from db{db}', { db })
}

function ofCollisions({ collisions: count, collisionNames }: ImportTally): string {
  const names = `${collisionNames.join(', ')}${count > collisionNames.length ? ', …' : ''}`
  if (choices.collisions === 'keep') {
    return done
      ? tn(count, '{count} key kept: {names}', '{count} keys kept: {names}', { names })
      : tn(count, '{count} key will be kept: {names}', '{count} keys will be kept: {names}', { names })
  }
  return done
    ? tn(count, '{count} key overwritten: {names}', '{count} keys overwritten: {names}', { names })
    : tn(count, '{count} key will be overwritten: {names}', '{count} keys will be overwritten: {names}', {
        names,
      })
}

function ofExpiredKeys(count: number): string {
  if (choices.revive) {
    return done
      ? tn(count, '{count} key revived', '{count} keys revived')
      : tn(count, '{count} key will be revived', '{count} keys will be revived')
  }
  return done
    ? tn(count, '{count} key left out', '{count} keys left out')
    : tn(count, '{count} key will be left out', '{count} keys will be left out')
}

function ofExpiredFields(count: number): string {
  if (choices.revive) {
    return done
      ? tn(count, '{count} hash field revived', '{count} hash fields revived')
      : tn(count, '{count} hash field will be revived', '{count} hash fields will be revived')
  }
  return done
    ? tn(count, '{count} hash field left out', '{count} hash fields left out')
    : tn(count, '{count} hash field will be left out', '{count} hash fields will be left out')
}
</script>

<template>
  <FactList :label="done ? t('What happened') : t('What will happen')" :facts="facts">
    <template #[keysTerm]>
      <ul v-if="types.length > 0" :aria-label="t('Keys by type')">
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
