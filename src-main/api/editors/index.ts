import { valuesMethods } from '../values'
import { bitMethods } from './bits'
import { collectionMethods } from './collections'
import { combineMethods } from './combine'
import { geoMethods } from './geo'
import { hyperLogLogMethods } from './hyperloglog'
import { opaqueMethods } from './opaque'
import { streamMethods } from './stream'
import { valueMethods } from './value'
import { viewMethods } from './views'
import { waiterMethods } from './waiters'

export const editorMethods = {
  ...valueMethods,
  ...valuesMethods,
  ...collectionMethods,
  ...streamMethods,
  ...combineMethods,
  ...waiterMethods,
  ...opaqueMethods,
  ...viewMethods,
  ...bitMethods,
  ...hyperLogLogMethods,
  ...geoMethods,
}
