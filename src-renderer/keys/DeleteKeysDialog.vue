<script setup lang="ts">
import { t, tn } from '../../language'
import type { BulkReport } from '../../src-main/api/bulk'
import BulkDialog from './BulkDialog.vue'
import type { KeySet } from './key-dialogs'

defineProps<{ keys: KeySet }>()

const question = (count: number): string => tn(count, 'Delete {count} key?', 'Delete {count} keys?')
const outcome = ({ done }: BulkReport): string => tn(done, 'Deleted {count} key.', 'Deleted {count} keys.')
</script>

<template>
  <BulkDialog
    :keys="keys"
    :question="question"
    :outcome="outcome"
    :verb="t('Delete')"
    :action="{ kind: 'delete' }"
    danger
  >
    <p>{{ t('These keys and their values will be deleted from db{db}.', { db: keys.query.db }) }}</p>
  </BulkDialog>
</template>
