<script setup lang="ts">
import { FileInput, FileOutput, FolderInput } from '@lucide/vue'
import { NButton } from 'naive-ui'
import { storeToRefs } from 'pinia'
import { t } from '../../language'
import { host, link } from '../api/client'
import MovingActions from '../moving/MovingActions.vue'
import { useAction } from '../shell/actions'
import { useTabs } from '../shell/tabs'
import ExportDialog from './ExportDialog.vue'
import ImportDialog from './ImportDialog.vue'
import ImportFailure from './ImportFailure.vue'
import { useTransfer } from './transfer'

const transfer = useTransfer()
const tabs = useTabs()
const { dialog } = storeToRefs(transfer)

/** An import goes into the local store, so it must not seem to go to the server in front. */
function offServer(start: () => unknown): () => unknown {
  return () => {
    if (tabs.isOnServer) tabs.selected = 'local'
    return start()
  }
}

/** A server that is not connected has no keys, and the local store's must not pass for them. */
const canExport = (): boolean => !tabs.isOnServer || tabs.server !== undefined

useAction({ id: 'import', title: t('Import…'), icon: FileInput, run: offServer(transfer.startImport) })
useAction({
  id: 'import-folder',
  title: t('Import an append-only folder…'),
  icon: FolderInput,
  when: () => host().chooseFolderToOpen !== undefined,
  run: offServer(transfer.startFolderImport),
})
useAction({ id: 'export', title: t('Export…'), icon: FileOutput, when: canExport, run: transfer.startExport })
</script>

<template>
  <MovingActions />
  <NButton
    v-if="!tabs.isOnServer"
    quaternary
    size="small"
    :disabled="link.state !== 'open'"
    @click="transfer.startImport"
  >
    <template #icon><FileInput :size="15" aria-hidden="true" /></template>
    {{ t('Import…') }}
  </NButton>
  <NButton
    quaternary
    size="small"
    :disabled="link.state !== 'open' || !canExport()"
    @click="transfer.startExport()"
  >
    <template #icon><FileOutput :size="15" aria-hidden="true" /></template>
    {{ t('Export…') }}
  </NButton>
  <ImportDialog v-if="dialog?.name === 'import'" :file="dialog.file" @close="dialog = null" />
  <ImportFailure v-else-if="dialog?.name === 'no-file'" :message="dialog.message" @close="dialog = null" />
  <ExportDialog v-else-if="dialog" :first-scope="dialog.scope" :path="dialog.path" @close="dialog = null" />
</template>
