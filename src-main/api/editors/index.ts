import { collectionMethods } from './collections'
import { combineMethods } from './combine'
import { opaqueMethods } from './opaque'
import { streamMethods } from './stream'
import { valueMethods } from './value'
import { waiterMethods } from './waiters'

export const editorMethods = {
  ...valueMethods,
  ...collectionMethods,
  ...streamMethods,
  ...combineMethods,
  ...waiterMethods,
  ...opaqueMethods,
}
