<script setup lang="ts">
import { t, tn } from '../../language'
import type { KeyFailures } from '../../src-main/api/moving'
import { excerptToText } from '../ui/bytes'
import NoticeBar from '../ui/NoticeBar.vue'

/** The keys that failed, each with its cause, and what else the user should know. `unreadOn` names a server. */
defineProps<{ outcome: { failures: KeyFailures; notices: string[] }; unreadOn?: string }>()
</script>

<template>
  <NoticeBar v-if="outcome.failures.count > 0">
    {{
      unreadOn === undefined
        ? tn(outcome.failures.count, '{count} key failed.', '{count} keys failed.')
        : tn(
            outcome.failures.count,
            '{count} key could not be read from {name}, and is left out.',
            '{count} keys could not be read from {name}, and are left out.',
            { name: unreadOn },
          )
    }}
    <ul tabindex="0" :aria-label="t('Keys that failed')">
      <li v-for="({ db, name, cause }, at) in outcome.failures.keys" :key="at">
        <strong class="data"
          >{{ db > 0 ? `db${db} ` : '' }}{{ excerptToText(name) || t('(empty name)') }}</strong
        >
        {{ cause }}
      </li>
      <li v-if="outcome.failures.count > outcome.failures.keys.length">
        {{
          tn(outcome.failures.count - outcome.failures.keys.length, 'and {count} more', 'and {count} more')
        }}
      </li>
    </ul>
  </NoticeBar>
  <NoticeBar v-for="notice in outcome.notices" :key="notice">{{ notice }}</NoticeBar>
</template>

<style scoped>
ul {
  max-height: 6lh;
  margin: 4px 0 0;
  padding: 0;
  overflow-y: auto;
  list-style: none;
}

strong {
  margin-right: 4px;
  font-weight: 600;
}
</style>
