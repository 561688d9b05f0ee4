import type { editorMethods } from '../../api/editors'
import type { Handlers } from '../handlers'
import type { Sources } from '../sources'
import { groupHandlers } from './groups'
import { hashHandlers } from './hash'
import { listHandlers } from './list'
import { opaqueHandlers } from './opaque'
import { keyOpener } from './open-key'
import { setHandlers } from './set'
import { streamHandlers } from './stream'
import { valueHandlers } from './value'
import { zsetHandlers } from './zset'

export function editorHandlers(sources: Sources): Handlers<typeof editorMethods> {
  const open = keyOpener(sources)
  return {
    ...valueHandlers(open),
    ...listHandlers(open),
    ...setHandlers(open),
    ...hashHandlers(open),
    ...zsetHandlers(open),
    ...streamHandlers(open),
    ...groupHandlers(open),
    ...opaqueHandlers(sources),
  }
}
