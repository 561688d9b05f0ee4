import { CommandError } from '../../base/command-error'
import type { Handler } from '../table/command'
import type { ProgramKind } from './services'

const notBusy = new CommandError('NOTBUSY No scripts in execution right now.')
const unkillable = new CommandError(
  'UNKILLABLE Sorry the script already executed write commands against the dataset. You can either wait the script termination or kill the server in a hard way using the SHUTDOWN NOSAVE command.',
)

export function busy(kind: ProgramKind): CommandError {
  return new CommandError(
    `BUSY Redis is busy running a script. You can only call ${kind.toUpperCase()} KILL or SHUTDOWN NOSAVE.`,
  )
}

export function killing(kind: ProgramKind): Handler {
  return ({ server, reply }) => {
    const { running } = server.scripting
    if (!running) throw notBusy
    if (running.hasWritten) throw unkillable
    if (running.request.kind !== kind) throw busy(running.request.kind)
    running.kill()
    reply.ok()
  }
}
