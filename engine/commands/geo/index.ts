import type { Bytes } from '../../base/bytes'
import { distanceBetween } from '../../structures/geo-area'
import { geohashText, positionOfScore, scoreOfPosition, type Position } from '../../structures/geohash'
import { SortedSetValue } from '../../values/sorted-set'
import type { CommandContext } from '../context'
import { syntaxError } from '../errors'
import { addMembers, parseAddOptions } from '../sorted-sets/add'
import type { Family } from '../table/command'
import { parsePosition, parseUnit } from './arguments'
import { replyDistance, replyPosition } from './replies'
import { searchCommands } from './search'

export const geo: Family = {
  group: 'geo',
  commands: [
    {
      syntax: 'GEOADD key [NX | XX] [CH] longitude latitude member [longitude latitude member ...]',
      summary: 'Add members at positions, or move them. The key is a sorted set.',
      flags: ['write', 'denyoom'],
      run: add,
    },
    {
      syntax: 'GEOPOS key [member [member ...]]',
      summary: 'Read the longitude and latitude of members.',
      flags: ['readonly'],
      run: (context) =>
        replyForEachMember(context, (position) =>
          position ? replyPosition(context.reply, position) : context.reply.nullArray(),
        ),
    },
    {
      syntax: 'GEOHASH key [member [member ...]]',
      summary: 'Read the positions of members as standard geohashes.',
      flags: ['readonly'],
      run: (context) =>
        replyForEachMember(context, (position) =>
          position ? context.reply.text(geohashText(position)) : context.reply.null(),
        ),
    },
    {
      syntax: 'GEODIST key member1 member2 [M | KM | FT | MI]',
      summary: 'Measure the distance between two members.',
      flags: ['readonly'],
      run: distance,
    },
    ...searchCommands,
  ],
}

function add(context: CommandContext): void {
  const { args } = context
  const { options, end } = parseAddOptions(args, ['NX', 'XX', 'CH'])
  if (!args.has(end) || (args.length - end) % 3 !== 0 || (options.NX && options.XX)) throw syntaxError
  const scores: number[] = []
  for (let i = end; args.has(i); i += 3) scores.push(scoreOfPosition(parsePosition(args, i)))
  addMembers(context, options, scores, (index) => args.at(end + index * 3 + 2))
}

function positionOf(set: SortedSetValue | undefined, member: Bytes): Position | undefined {
  const score = set?.scoreOf(member)
  return score === undefined ? undefined : positionOfScore(score)
}

function replyForEachMember(
  { db, args, reply }: CommandContext,
  replyOne: (position: Position | undefined) => void,
): void {
  const set = db.read(args.at(1), SortedSetValue)
  reply.array(args.length - 2)
  for (const member of args.slice(2)) replyOne(positionOf(set, member))
}

function distance({ db, args, reply }: CommandContext): void {
  if (args.has(5)) throw syntaxError
  const unit = args.has(4) ? parseUnit(args, 4) : 1
  const set = db.read(args.at(1), SortedSetValue)
  const [from, to] = [positionOf(set, args.at(2)), positionOf(set, args.at(3))]
  if (from && to) replyDistance(reply, distanceBetween(from, to) / unit)
  else reply.null()
}
