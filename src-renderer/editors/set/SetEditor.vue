<script setup lang="ts">
import type { Item } from '../../../src-main/api/editors/value'
import { call } from '../../api/client'
import { excerptToText, textToBytes } from '../../ui/bytes'
import type { Column } from '../../ui/grid'
import BytesCell from '../shared/BytesCell.vue'
import { editBytes, openAction } from '../shared/cells'
import { useEditor, type OpenedValue } from '../shared/editor'
import NamesGrid from '../shared/NamesGrid.vue'

const editor = useEditor()

const valueOf = (member: Item): OpenedValue => ({ title: 'Member', place: { kind: 'setMember', member } })

const columns: Column<Item>[] = [
  {
    id: 'member',
    title: 'Member',
    width: 160,
    grow: 1,
    text: excerptToText,
    edit: (member) => editBytes(editor, valueOf(member), member),
  },
]
</script>

<template>
  <NamesGrid
    type="set"
    label="Members"
    noun="member"
    :columns="columns"
    :open="openAction(editor, valueOf)"
    :fields="[{ label: 'Member', multiline: true }]"
    :name-of="(member) => member"
    :fetch="(request) => call('set.page', request)"
    :add="(member) => call('set.add', { ...editor.key, member: textToBytes(member) })"
    :remove="(member) => call('set.delete', { ...editor.key, member })"
  >
    <template #cell-member="{ row }"><BytesCell :excerpt="row" /></template>
  </NamesGrid>
</template>
