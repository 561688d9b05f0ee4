<script setup lang="ts">
import { t } from '../../../language'
import type { Item } from '../../../src-main/api/editors/value'
import { call } from '../../api/client'
import { excerptToText, textToBytes } from '../../ui/bytes'
import type { Column } from '../../ui/grid'
import CombineButton from '../combine/CombineButton.vue'
import BytesCell from '../shared/BytesCell.vue'
import { editBytes, openAction } from '../shared/cells'
import { useEditor, type OpenedValue } from '../shared/editor'
import NamesGrid from '../shared/NamesGrid.vue'
import { useCopyAction, wholeText } from '../shared/row-actions'

const editor = useEditor()

const valueOf = (member: Item): OpenedValue => ({ title: t('Member'), place: { kind: 'setMember', member } })

const columns: Column<Item>[] = [
  {
    id: 'member',
    title: t('Member'),
    width: 160,
    grow: 1,
    text: excerptToText,
    copy: (member) => wholeText(editor, valueOf(member).place, member),
    edit: (member) => editBytes(editor, valueOf(member), member),
  },
]

const actions = [openAction(editor, valueOf), useCopyAction(t('Copy member'), columns[0]!)]
</script>

<template>
  <NamesGrid
    type="set"
    scope="names"
    :columns="columns"
    :actions="actions"
    :fields="[{ label: t('Member'), multiline: true }]"
    :name-of="(member) => member"
    :fetch="(request) => call('set.page', request)"
    :add="(member) => call('set.add', { ...editor.key, member: textToBytes(member) })"
    :remove="(members) => call('set.delete', { ...editor.key, members })"
  >
    <template #tools><CombineButton type="set" /></template>
    <template #cell-member="{ row }"><BytesCell :excerpt="row" /></template>
  </NamesGrid>
</template>
