import type { Family } from '../table/command'
import { functionCommand } from './function'
import { runningCommands } from './running'
import { scriptCommand } from './script'

export const scripting: Family = {
  group: 'scripting',
  commands: [...runningCommands, scriptCommand, functionCommand],
}
