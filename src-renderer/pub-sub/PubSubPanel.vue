<script setup lang="ts">
import { Radio } from '@lucide/vue'
import { NInput } from 'naive-ui'
import { computed, ref } from 'vue'
import { t, tn } from '../../language'
import type { MessageRow, SubscribedChannel } from '../../src-main/api/traffic'
import { call } from '../api/client'
import { timeColumn } from '../traffic/columns'
import { useOpenedRow } from '../traffic/opened-row'
import RowDialog from '../traffic/RowDialog.vue'
import { useTraffic } from '../traffic/traffic'
import TrafficGrid from '../traffic/TrafficGrid.vue'
import TrafficToolbar from '../traffic/TrafficToolbar.vue'
import { bytesToLines, bytesToText, excerptToText } from '../ui/bytes'
import EmptyState from '../ui/EmptyState.vue'
import { formatCount, formatSize } from '../ui/format'
import type { Column } from '../ui/grid'
import { patternFor } from './channel-pattern'
import ChannelList from './ChannelList.vue'
import PublishForm from './PublishForm.vue'

const traffic = useTraffic('messages', (input) => call('pubsub.rows', input))
const { source, state } = traffic
const { opened, open } = useOpenedRow((id) => call('pubsub.row', { source, id }))
const target = ref('')
const isTargetSharded = ref(false)

const watched = computed(() => state.channels.split(' ').filter(Boolean))
const isWatched = ({ name }: SubscribedChannel): boolean => watched.value.includes(patternFor(name))

function toggle(channel: SubscribedChannel): void {
  const pattern = patternFor(channel.name)
  const others = watched.value.filter((each) => each !== pattern)
  state.channels = (isWatched(channel) ? others : [...others, pattern]).join(' ')
  target.value = bytesToText(channel.name)
  isTargetSharded.value = channel.isSharded
}

function cutNote({ message: { head, length } }: MessageRow): string | undefined {
  if (head.length === length) return undefined
  return t('The first {kept} of {size} were kept.', {
    kept: formatSize(head.length),
    size: formatSize(length),
  })
}

const columns: Column<MessageRow>[] = [
  timeColumn,
  {
    id: 'channel',
    title: t('Channel'),
    width: 120,
    grow: 1,
    searched: true,
    text: (row) => excerptToText(row.channel),
  },
  { id: 'message', title: t('Message'), width: 140, grow: 2, text: (row) => excerptToText(row.message) },
  {
    id: 'receivers',
    title: t('Receivers'),
    width: 80,
    numeric: true,
    muted: true,
    text: (row) => (row.receivers === null ? '' : formatCount(row.receivers)),
  },
]
</script>

<template>
  <div class="pub-sub">
    <TrafficToolbar
      :traffic="traffic"
      :filter-label="t('Filter messages')"
      :count="(rows) => tn(rows, '{count} message', '{count} messages')"
    >
      <NInput
        v-model:value="state.channels"
        class="watched"
        size="small"
        clearable
        :placeholder="t('All channels')"
        :title="t('Names or patterns such as orders:*, with spaces between them')"
        :input-props="{ 'aria-label': t('Channels or patterns to watch'), spellcheck: false }"
      >
        <template #prefix><Radio :size="13" class="muted" aria-hidden="true" /></template>
      </NInput>
    </TrafficToolbar>
    <div class="body">
      <TrafficGrid :label="t('Messages')" :traffic="traffic" :columns="columns" @open="open">
        <template #cell-channel="{ row }">
          {{ excerptToText(row.channel)
          }}<span v-if="row.isSharded" class="sharded muted">{{ t('sharded') }}</span>
        </template>
        <template #empty>
          <EmptyState v-if="state.isPaused" :title="t('Paused')">
            {{ t('Nothing is recorded until you resume.') }}
          </EmptyState>
          <EmptyState
            v-else-if="watched.length > 0 || state.filter.trim()"
            :title="t('No message matches yet')"
          />
          <EmptyState v-else :title="t('Waiting for messages')">
            {{ t('What is published on any channel will show here.') }}
          </EmptyState>
        </template>
      </TrafficGrid>
      <ChannelList :source="source" :chosen="isWatched" @choose="toggle" />
    </div>
    <PublishForm v-model:channel="target" v-model:sharded="isTargetSharded" :source="source" />
    <RowDialog
      v-if="opened"
      :title="t('Message')"
      :about="`${timeColumn.text(opened, 0)} · ${excerptToText(opened.channel)}`"
      :text="bytesToLines(opened.message.head)"
      :note="cutNote(opened)"
      @close="opened = undefined"
    />
  </div>
</template>

<style scoped>
.pub-sub,
.body {
  display: flex;
  flex: 1;
  min-height: 0;
}

.pub-sub {
  flex-direction: column;
}

.watched {
  flex: 1000 1 0;
  min-width: 135px;
  max-width: 240px;
}

.sharded {
  margin-left: 6px;
  font: 12px var(--font-ui);
}
</style>
