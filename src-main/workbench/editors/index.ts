import type { editorMethods } from '../../api/editors'
import type { Source } from '../../sources/source'
import type { Handlers } from '../handlers'
import { groupHandlers } from './groups'
import { hashHandlers } from './hash'
import { listHandlers } from './list'
import { keyOpener } from './open-key'
import { setHandlers } from './set'
import { streamHandlers } from './stream'
import { valueHandlers } from './value'
import { zsetHandlers } from './zset'

export function editorHandlers(sourceNamed: (name: string) => Source): Handlers<typeof editorMethods> {
  const open = keyOpener(sourceNamed)
  return {
    ...valueHandlers(open),
    ...listHandlers(open),
    ...setHandlers(open),
    ...hashHandlers(open),
    ...zsetHandlers(open),
    ...streamHandlers(open),
    ...groupHandlers(open),
  }
}
