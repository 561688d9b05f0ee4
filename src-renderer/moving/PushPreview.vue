<script setup lang="ts">
import { computed } from 'vue'
import { t, tn } from '../../language'
import type { KeySample } from '../../src-main/api/keys'
import type { PushPlan } from '../../src-main/api/moving'
import FactList from '../snapshots/FactList.vue'
import MisfitNotice from '../snapshots/MisfitNotice.vue'
import { excerptToText } from '../ui/bytes'
import NoticeBar from '../ui/NoticeBar.vue'

/** What a push will do. `sent` is how many keys it will write. */
const props = defineProps<{ plan: PushPlan | null; sent: number; replaces: boolean; isCurrent: boolean }>()

const terms = { keys: t('Keys'), existing: t('On both sides') }

const facts = computed((): Record<string, string> => {
  const { plan, sent, replaces } = props
  if (!plan) return { [terms.keys]: t('Counting…') }
  const { existing, expired } = plan
  const fate = replaces
    ? tn(existing.count, '{count} key will be replaced', '{count} keys will be replaced')
    : tn(existing.count, '{count} key will be skipped', '{count} keys will be skipped')
  return {
    [terms.keys]: tn(sent, '{count} will be pushed', '{count} will be pushed'),
    [terms.existing]: existing.count > 0 ? fate : t('None'),
    ...(expired > 0 && {
      [t('Already expired')]: tn(expired, '{count} key will be left out', '{count} keys will be left out'),
    }),
  }
})

function namesOf({ names, count }: KeySample): string {
  return [
    ...names.map((name) => excerptToText(name) || t('(empty name)')),
    ...(count > names.length ? ['…'] : []),
  ].join(', ')
}
</script>

<template>
  <FactList :label="t('What will happen')" :facts="facts" :aria-busy="!isCurrent">
    <template #[terms.keys]>
      <span v-if="plan && sent === plan.sample.count" class="names data muted">{{
        namesOf(plan.sample)
      }}</span>
    </template>
    <template #[terms.existing]>
      <span v-if="plan" class="names data muted">{{ namesOf(plan.existing) }}</span>
    </template>
  </FactList>
  <MisfitNotice v-for="misfit in plan?.misfits" :key="misfit.kind" :misfit="misfit" />
  <NoticeBar v-for="notice in plan?.notices" :key="notice">{{ notice }}</NoticeBar>
</template>

<style scoped>
.names {
  display: block;
  max-height: 2lh;
  overflow: hidden;
}
</style>
