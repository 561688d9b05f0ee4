import { useMessage } from 'naive-ui'
import { t } from '../../../language'
import type { FieldOutcome, FieldType, Overflow } from '../../../src-main/api/editors/bits'
import type { Result } from '../../../src-main/api/method'
import { call } from '../../api/client'
import { formatCount } from '../../ui/format'
import type { Draft } from '../../ui/grid'
import { useEditor } from '../shared/editor'
import { formatType } from './layout'

/** One number of one record. `offset` counts from the start of the string. */
export interface FieldCell {
  name: string
  type: FieldType
  offset: number
  value: string
}

export interface FieldWrites {
  edit: (cell: FieldCell) => Draft
  increment: (cell: FieldCell, by: string) => Promise<Result<unknown>>
}

/** A number that did not fit is never changed in silence. */
export function useFieldWrites(overflowOf: () => Overflow): FieldWrites {
  const { key } = useEditor()
  const message = useMessage()

  function report(type: FieldType, overflow: Overflow, result: Result<FieldOutcome>): Result<unknown> {
    if (!result.ok || !result.value.overflowed) return result
    const values = { type: formatType(type), value: formatCount(BigInt(result.value.value)) }
    message.info(
      overflow === 'WRAP'
        ? t('The number did not fit {type}, and wrapped around to {value}.', values)
        : t('The number did not fit {type}, and stopped at {value}.', values),
    )
    return result
  }

  return {
    edit: ({ type, offset, value: seen }) => ({
      text: seen,
      async save(value) {
        const overflow = overflowOf()
        return report(
          type,
          overflow,
          await call('bitfield.set', { ...key, type, offset, overflow, seen, value }),
        )
      },
    }),
    async increment({ type, offset }, by) {
      const overflow = overflowOf()
      return report(type, overflow, await call('bitfield.increment', { ...key, type, offset, overflow, by }))
    },
  }
}
