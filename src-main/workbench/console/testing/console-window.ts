import { consoleHandlers } from '..'
import { createTestWindow } from '../../testing/test-window'
import { treeHandlers } from '../../keys/tree/tree-handlers'

export const createConsoleWindow = () =>
  createTestWindow((sources) => consoleHandlers(sources, treeHandlers(sources)['keys.find']))
