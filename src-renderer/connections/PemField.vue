<script setup lang="ts">
import { X } from '@lucide/vue'
import { NButton } from 'naive-ui'
import { computed, ref, useTemplateRef } from 'vue'
import { t, tn } from '../../language'
import IconButton from '../ui/IconButton.vue'

/** Takes certificates or a private key from a file, which may hold both. `standIn` tells of one that is not here. */
const { holds, standIn } = defineProps<{ label: string; holds: 'certificates' | 'key'; standIn?: string }>()
const emit = defineEmits<{ clear: [] }>()
const text = defineModel<string | undefined>()

const largestFile = 1_000_000
const blocks = {
  certificates: /-----BEGIN CERTIFICATE-----[^-]+-----END CERTIFICATE-----/g,
  key: /-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----.{1,20000}?-----END [A-Z ]{0,20}PRIVATE KEY-----|^PuTTY-User-Key-File.+/gs,
}

const chooser = useTemplateRef('chooser')
const fileName = ref('')
const problem = ref('')
const summary = computed(() => {
  if (!text.value) return standIn
  const count = text.value.match(blocks.certificates)?.length ?? 0
  return fileName.value || tn(count, '{count} certificate', '{count} certificates')
})

async function take(): Promise<void> {
  const file = chooser.value?.files?.[0]
  if (!file) return
  const contents = file.size > largestFile ? '' : await file.text().catch(() => '')
  const found = contents.match(blocks[holds])
  if (chooser.value) chooser.value.value = ''
  const { name } = file
  const lack =
    holds === 'key'
      ? t('{name} holds no private key in PEM or OpenSSH format.', { name })
      : t('{name} holds no certificate in PEM format.', { name })
  problem.value = found ? '' : lack
  if (!found) return
  fileName.value = name
  text.value = `${found.join('\n')}\n`
}

function clear(): void {
  text.value = ''
  emit('clear')
}
</script>

<template>
  <div class="pem-field" role="group" :aria-label="label">
    <input ref="chooser" type="file" hidden @change="take" />
    <NButton @click="chooser?.click()">{{ t('Choose a file…') }}</NButton>
    <span v-if="problem" class="problem" role="alert">{{ problem }}</span>
    <span v-else class="truncate muted">{{ summary }}</span>
    <IconButton v-if="text || standIn" small :icon="X" :label="t('Remove')" @click="clear" />
  </div>
</template>

<style scoped>
.pem-field {
  display: flex;
  align-items: center;
  gap: 8px;
  min-width: 0;
}

.problem {
  color: var(--warning);
}
</style>
