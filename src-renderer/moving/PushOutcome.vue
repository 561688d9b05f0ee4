<script setup lang="ts">
import { computed } from 'vue'
import { t, tn } from '../../language'
import type { PushReport } from '../../src-main/api/moving'
import FactList from '../snapshots/FactList.vue'
import { formatCount } from '../ui/format'
import NoticeBar from '../ui/NoticeBar.vue'
import MoveProblems from './MoveProblems.vue'

const { report } = defineProps<{ report: PushReport }>()

const facts = computed(() => ({
  [t('Written')]: formatCount(report.written),
  ...(report.skipped > 0 && {
    [t('Skipped')]: tn(report.skipped, '{count} key that the server has', '{count} keys that the server has'),
  }),
  ...(report.gone > 0 && {
    [t('Left out')]: tn(
      report.gone,
      '{count} key that expired or was deleted meanwhile',
      '{count} keys that expired or were deleted meanwhile',
    ),
  }),
}))
</script>

<template>
  <FactList :label="t('What happened')" :facts="facts" />
  <NoticeBar v-if="report.stopped">{{
    tn(report.stopped.left, '{count} key was not sent. {cause}', '{count} keys were not sent. {cause}', {
      cause: report.stopped.cause,
    })
  }}</NoticeBar>
  <MoveProblems :outcome="report" />
</template>
