import { consoleHandlers } from '..'
import { createTestWindow } from '../../keys/testing/test-window'
import { treeHandlers } from '../../keys/tree-handlers'

export const createConsoleWindow = () =>
  createTestWindow((sources) => consoleHandlers(sources, treeHandlers(sources)['keys.find']))
