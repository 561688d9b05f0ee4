import { Diff } from '@lucide/vue'
import { t, tn } from '../../../language'
import type { RankedRow } from '../../../src-main/api/editors/collections'
import { call } from '../../api/client'
import { excerptToText } from '../../ui/bytes'
import type { Column, RowAction } from '../../ui/grid'
import { openAction } from '../shared/cells'
import { useEditor, type OpenedValue } from '../shared/editor'
import { deleteRowsAction, describeRest, useCopyAction } from '../shared/row-actions'

export function valueOf({ member }: RankedRow): OpenedValue {
  return { title: t('Member'), place: { kind: 'rankedMember', member } }
}

/** `length` is that of the whole sorted set. */
export function useRankedActions(
  length: () => number,
  memberColumn: Column<RankedRow>,
): RowAction<RankedRow>[] {
  const editor = useEditor()
  return [
    openAction(editor, valueOf),
    useCopyAction(t('Copy member'), memberColumn),
    {
      label: t('Increment score'),
      icon: Diff,
      run: ({ member }) =>
        editor.showForm({
          title: t('Increment score'),
          subject: excerptToText(member),
          fields: [{ label: t('Amount'), placeholder: t('1, or a negative number to subtract') }],
          action: t('Increment'),
          submit: (by) => call('zset.increment', { ...editor.key, member, by: by || '1' }),
        }),
    },
    useDeleteMembers(length),
  ]
}

export function useDeleteMembers<Row extends Pick<RankedRow, 'member'>>(
  length: () => number,
): RowAction<Row> {
  const editor = useEditor()
  return deleteRowsAction<Row>(editor, {
    label: t('Delete member'),
    describe: (rows) => ({
      title: tn(rows.length, 'Delete {count} member?', 'Delete {count} members?'),
      subject: rows.length === 1 ? excerptToText(rows[0]!.member) : undefined,
      message: describeRest(rows.length, length()),
    }),
    remove: (rows) => call('zset.delete', { ...editor.key, members: rows.map(({ member }) => member) }),
  })
}
