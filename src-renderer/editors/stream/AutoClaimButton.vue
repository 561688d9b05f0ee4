<script setup lang="ts">
import { NButton, useMessage } from 'naive-ui'
import { t, tn } from '../../../language'
import type { GroupRow } from '../../../src-main/api/editors/stream'
import type { Result } from '../../../src-main/api/method'
import { call } from '../../api/client'
import { useLacking } from '../../keys/lacking'
import { bytesToText, textToBytes } from '../../ui/bytes'
import { parseExpiry } from '../../ui/expiry-text'
import { invalid, useEditor } from '../shared/editor'
import { parseCount } from '../shared/whole-number'

const props = defineProps<{ group: GroupRow }>()

const mostClaimed = 100_000
const editor = useEditor()
const lacking = useLacking('XAUTOCLAIM')
const message = useMessage()

function parseIdleTime(typed: string): number | null {
  if (/^0*\s*(ms|s)?$/.test(typed.trim())) return 0
  const parsed = parseExpiry(typed)
  return 'expiry' in parsed && parsed.expiry && 'after' in parsed.expiry ? parsed.expiry.after : null
}

async function claim(group: Uint8Array, to: string, idleFor: string, most: string): Promise<Result<unknown>> {
  const [idle, count] = [parseIdleTime(idleFor), parseCount(most)]
  if (!to) return invalid(t('Name the consumer that takes the entries.'))
  if (idle === null) return invalid(t('Write an idle time such as 0, 90s or 2h.'))
  if (!count || count > mostClaimed) return invalid(t('Claim from 1 to 100,000 entries at a time.'))
  const result = await call('stream.autoClaim', { ...editor.key, group, to: textToBytes(to), idle, count })
  if (!result.ok) return result
  const { claimed, dropped } = result.value
  if (claimed + dropped === 0) return invalid(t('No pending entry has been idle for that long.'))
  message.success(tn(claimed, 'Claimed {count} entry for {to}', 'Claimed {count} entries for {to}', { to }))
  if (dropped > 0) {
    message.info(
      tn(
        dropped,
        '{count} entry had been deleted from the stream, and is no longer pending',
        '{count} entries had been deleted from the stream, and are no longer pending',
      ),
    )
  }
  return result
}

function showForm(): void {
  const { name } = props.group
  editor.showForm({
    title: t('Auto-claim idle entries'),
    subject: bytesToText(name),
    fields: [
      { label: t('For consumer'), placeholder: t('An existing consumer, or a new name') },
      { label: t('Idle for at least'), initial: '1m' },
      { label: t('At most'), initial: '100' },
    ],
    action: t('Claim'),
    submit: (to, idle, most) => claim(name, to, idle, most),
  })
}
</script>

<template>
  <NButton
    size="small"
    :disabled="group.pending === 0 || lacking !== null"
    :title="lacking"
    @click="showForm"
    >{{ t('Auto-claim') }}</NButton
  >
</template>
