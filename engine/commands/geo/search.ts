import type { Bytes } from '../../base/bytes'
import type { ReplyWriter } from '../../protocol/reply-writer'
import { distanceWithin, tilesCovering, Vicinity } from '../../structures/geo-area'
import { positionOfScore, scoreRangeOf } from '../../structures/geohash'
import { SortedSetValue } from '../../values/sorted-set'
import type { CommandContext } from '../context'
import type { CommandDefinition } from '../table/command'
import { keyRange, keysAfter, type KeySpec } from '../table/key-specs'
import { UNIT } from './arguments'
import { replyDistance, replyPosition } from './replies'
import { SearchRequest, type SearchForm } from './search-request'

const AREA = `<FROMMEMBER member | FROMLONLAT longitude latitude> <BYRADIUS radius ${UNIT} | BYBOX width height ${UNIT}>`
const SELECTION = '[ASC | DESC] [COUNT count [ANY]]'
const DETAILS = '[WITHCOORD] [WITHDIST] [WITHHASH]'
const STORE = '[STORE key | STOREDIST key]'

export const searchCommands: CommandDefinition[] = [
  {
    syntax: `GEOSEARCH key ${AREA} ${SELECTION} ${DETAILS}`,
    summary: 'Find the members inside a circle or a box.',
    flags: ['readonly'],
    run: (context) => search(context, 'options'),
  },
  {
    syntax: `GEOSEARCHSTORE destination source ${AREA} ${SELECTION} [STOREDIST]`,
    summary: 'Store the members inside a circle or a box under another key.',
    flags: ['write', 'denyoom'],
    logged: 'whole-keys',
    keys: [keyRange(1), keyRange(2)],
    run: (context) => search(context, 'options'),
  },
  {
    syntax: `GEORADIUS key longitude latitude radius ${UNIT} ${DETAILS} ${SELECTION} ${STORE}`,
    summary: 'Find or store the members within a distance of a position.',
    flags: ['write', 'denyoom'],
    logged: 'whole-keys',
    keys: keysWithStoreFrom(6),
    run: (context) => search(context, 'position'),
  },
  {
    syntax: `GEORADIUS_RO key longitude latitude radius ${UNIT} ${DETAILS} ${SELECTION}`,
    summary: 'Find the members within a distance of a position.',
    flags: ['readonly'],
    run: (context) => search(context, 'position'),
  },
  {
    syntax: `GEORADIUSBYMEMBER key member radius ${UNIT} ${DETAILS} ${SELECTION} ${STORE}`,
    summary: 'Find or store the members within a distance of another.',
    flags: ['write', 'denyoom'],
    logged: 'whole-keys',
    keys: keysWithStoreFrom(5),
    run: (context) => search(context, 'member'),
  },
  {
    syntax: `GEORADIUSBYMEMBER_RO key member radius ${UNIT} ${DETAILS} ${SELECTION}`,
    summary: 'Find the members within a distance of another.',
    flags: ['readonly'],
    run: (context) => search(context, 'member'),
  },
]

interface Match {
  member: Bytes
  score: number
  /** In metres. */
  distance: number
}

function keysWithStoreFrom(index: number): KeySpec[] {
  return [keyRange(1), keysAfter('STORE', index), keysAfter('STOREDIST', index)]
}

function search({ command, db, args, reply }: CommandContext, form: SearchForm): void {
  const mayStore = command.is.write
  const set = db.read(args.at(form === 'options' && mayStore ? 2 : 1), SortedSetValue)
  const request = new SearchRequest(args, set, form, mayStore)
  const matches = set ? select(findMatches(set, request), request) : []
  if (!request.destination) return replyMatches(reply, matches, request)

  const result = db.scratch(SortedSetValue)
  result.expect(matches.length)
  for (const { member, score, distance } of matches)
    result.add(member, request.storesDistance ? distance / request.extent!.unit : score)
  db.store(request.destination, result, form === 'options' ? 'geosearchstore' : 'georadiusstore')
  reply.integer(matches.length)
}

function findMatches(set: SortedSetValue, { centre, extent, any, count }: SearchRequest): Match[] {
  const enough = any ? count : Infinity
  const matches: Match[] = []
  const vicinity = new Vicinity(extent!, centre!)
  let end = 0
  const consider = (member: Bytes, score: number): boolean => {
    if (score >= end || matches.length >= enough) return false
    const position = positionOfScore(score)
    if (vicinity.excludes(position)) return true
    const distance = distanceWithin(extent!, centre!, position)
    if (distance !== undefined) matches.push({ member, score, distance })
    return true
  }
  for (const tile of tilesCovering(extent!, centre!)) {
    const { min, max } = scoreRangeOf(tile)
    end = max
    set.walkFrom(min, consider)
  }
  return matches
}

function select(matches: Match[], { order, count }: SearchRequest): Match[] {
  if (order) matches.sort((a, b) => (order === 'ASC' ? a.distance - b.distance : b.distance - a.distance))
  return matches.slice(0, count)
}

function replyMatches(reply: ReplyWriter, matches: Match[], request: SearchRequest): void {
  const { detailCount } = request
  reply.array(matches.length)
  for (const { member, score, distance } of matches) {
    if (detailCount > 0) reply.array(1 + detailCount)
    reply.bulk(member)
    if (request.withDistance) replyDistance(reply, distance / request.extent!.unit)
    if (request.withHash) reply.integer(Math.trunc(score))
    if (request.withPosition) replyPosition(reply, positionOfScore(score))
  }
}
