import type { editorMethods } from '../../api/editors'
import type { FileTokens } from '../file-tokens'
import type { Handlers } from '../handlers'
import type { Jobs } from '../jobs'
import type { Sources } from '../sources'
import { valuesHandlers } from '../values'
import { bitfieldHandlers } from './bitfield'
import { bitmapHandlers } from './bitmap'
import { combineHandlers } from './combine'
import { geoHandlers } from './geo/geo'
import { hashHandlers } from './hash'
import { hyperLogLogHandlers } from './hyperloglog'
import { likenessHandlers } from './likeness'
import { listHandlers } from './list'
import { opaqueHandlers } from './opaque'
import { keyOpener } from './open-key'
import { setHandlers } from './set'
import { groupHandlers } from './stream/groups'
import { pendingHandlers } from './stream/pending'
import { streamHandlers } from './stream/stream'
import { splitHandlers } from './stream/stream-split'
import { valueHandlers } from './value'
import { waiterHandlers } from './waiters'
import { zsetHandlers } from './zset'

export function editorHandlers(
  sources: Sources,
  jobs: Jobs,
  files: FileTokens,
): Handlers<typeof editorMethods> {
  const open = keyOpener(sources)
  return {
    ...valueHandlers(open),
    ...valuesHandlers(open, files, jobs),
    ...listHandlers(open),
    ...setHandlers(open),
    ...hashHandlers(open),
    ...zsetHandlers(open),
    ...streamHandlers(open),
    ...splitHandlers(open, jobs),
    ...groupHandlers(open),
    ...pendingHandlers(open),
    ...combineHandlers(sources, jobs),
    ...waiterHandlers(sources),
    ...opaqueHandlers(sources),
    ...likenessHandlers(open),
    ...bitmapHandlers(open),
    ...bitfieldHandlers(open),
    ...hyperLogLogHandlers(open),
    ...geoHandlers(open),
  }
}
