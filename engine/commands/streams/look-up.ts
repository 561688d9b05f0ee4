import type { Bytes } from '../../base/bytes'
import { CommandError } from '../../base/command-error'
import type { Consumer } from '../../structures/stream/group'
import { StreamValue } from '../../values/stream'
import type { GroupView } from '../../values/stream/group-view'
import type { Args } from '../args'
import type { CommandContext } from '../context'

export function noKeyOrGroup(args: Args, keyAt = 1, groupAt = 2, suffix = ''): CommandError {
  return new CommandError(
    `NOGROUP No such key '${args.quote(keyAt)}' or consumer group '${args.quote(groupAt)}'${suffix}`,
  )
}

/** For a command that starts `key group`. */
export function openGroup({ db, args }: CommandContext, access: 'read' | 'write' = 'write'): GroupView {
  const group = db[access](args.at(1), StreamValue)?.group(args.at(2).toString())
  if (!group) throw noKeyOrGroup(args)
  return group
}

/** For a subcommand that starts `key group`. */
export function groupIn(value: StreamValue, args: Args): GroupView {
  const group = value.group(args.at(3).toString())
  if (group) return group
  throw new CommandError(`NOGROUP No such consumer group '${args.quote(3)}' for key name '${args.quote(2)}'`)
}

/** As `GroupView.attend`, with a new consumer as an event of its own. */
export function attend({ db, now }: CommandContext, key: Bytes, group: GroupView, name: string): Consumer {
  if (group.state.consumer(name)) return group.attend(name, now)
  return db.write(key, StreamValue, 'xgroup-createconsumer')!.group(group.state.name)!.attend(name, now)
}
