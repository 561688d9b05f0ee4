import { collectionMethods } from './collections'
import { opaqueMethods } from './opaque'
import { streamMethods } from './stream'
import { valueMethods } from './value'

export const editorMethods = { ...valueMethods, ...collectionMethods, ...streamMethods, ...opaqueMethods }
