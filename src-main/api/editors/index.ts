import { collectionMethods } from './collections'
import { streamMethods } from './stream'
import { valueMethods } from './value'

export const editorMethods = { ...valueMethods, ...collectionMethods, ...streamMethods }
