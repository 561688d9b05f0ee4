<script setup lang="ts" generic="Row">
import { NButton } from 'naive-ui'
import { t } from '../../../language'
import type { CellEdit } from './cell-edit'
import NoticeBar from '../NoticeBar.vue'
import type { PagedRows } from '../list/paged-rows'

/** Says why a grid's edit failed, or else why its rows are out of date. */
const props = defineProps<{ rows: PagedRows<Row>; edit: CellEdit<Row> }>()
const { open: openEdit, failure: editFailure, rival } = props.edit
</script>

<template>
  <NoticeBar v-if="editFailure">
    {{ editFailure.message }}
    <span v-if="openEdit && rival" class="rival truncate">
      {{ t('It is now') }} <span class="data">{{ openEdit.column.text(rival.row, rival.index) }}</span>
    </span>
    <template #actions>
      <NButton v-if="rival" size="small" @click="edit.overwrite">{{ t('Overwrite') }}</NButton>
      <NButton size="small" @click="edit.close">{{ openEdit ? t('Discard my edit') : t('Dismiss') }}</NButton>
    </template>
  </NoticeBar>
  <!-- The shell already says when the store cannot be reached. -->
  <NoticeBar v-else-if="rows.page?.total && rows.failure && rows.failure.code !== 'unavailable'">
    {{ rows.failure.message }}
  </NoticeBar>
</template>

<style scoped>
.rival {
  display: block;
  white-space: nowrap;
}
</style>
