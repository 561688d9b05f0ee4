import { treeHandlers } from '../../keys/tree/tree-handlers'
import { createTestWindow } from '../../testing/test-window'
import { consoleHandlers } from '..'

export const createConsoleWindow = () =>
  createTestWindow((sources) => consoleHandlers(sources, treeHandlers(sources)['keys.find']))
