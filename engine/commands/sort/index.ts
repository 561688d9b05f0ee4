import { Bytes } from '../../base/bytes'
import { wrongType } from '../../keyspace/database'
import { ListValue } from '../../values/list'
import { SetValue } from '../../values/set'
import { SortedSetValue } from '../../values/sorted-set'
import type { CommandContext } from '../context'
import type { Family } from '../table/command'
import { keyFoundBy, keyRange } from '../table/key-specs'
import { Column } from './column'
import { findDestination, parseSortOptions, type SortOptions } from './options'
import { byBytes, byNumber, firstInOrder, naturalOrder } from './order'
import { compilePattern, type Lookup } from './pattern'

type Sortable = ListValue | SetValue | SortedSetValue

/** Some elements, and the indexes of those to give out, in order. */
interface Selection {
  elements: Column
  order: Uint32Array
}

const OPTIONS = '[BY pattern] [LIMIT offset count] [GET pattern [GET pattern ...]] [ASC | DESC] [ALPHA]'

export const sorting: Family = {
  group: 'generic',
  commands: [
    {
      syntax: `SORT key ${OPTIONS} [STORE destination]`,
      summary:
        'Sort a list, set or sorted set, by its elements or by other keys, and return or store the result.',
      flags: ['write', 'denyoom'],
      keys: [keyRange(1), keyFoundBy(findDestination)],
      logged: 'whole-keys',
      run: sort,
    },
    {
      syntax: `SORT_RO key ${OPTIONS}`,
      summary: 'Sort a list, set or sorted set, by its elements or by other keys.',
      flags: ['readonly'],
      // Its patterns read keys that no argument names.
      keys: [keyRange(1), keyFoundBy(() => undefined)],
      run: sort,
    },
  ],
}

function sort(context: CommandContext): void {
  const { db, args, command, reply } = context
  const options = parseSortOptions(args, command.is.write)
  const { elements, order } = select(context, openSource(context), options)
  const gets: Lookup[] = options.gets.map((pattern) => compilePattern(pattern, db))
  if (gets.length === 0) gets.push((element) => element)
  const emit = (output: (item: Bytes | undefined) => void): void => {
    for (const index of order) for (const get of gets) output(get(elements.at(index)))
  }

  if (options.destination) {
    const list = db.scratch(ListValue)
    list.gather((append) => emit((item) => append(item ?? Bytes.empty)))
    db.store(options.destination, list, 'sortstore')
    reply.integer(order.length * gets.length)
  } else {
    reply.array(order.length * gets.length)
    emit((item) => reply.bulkOrNull(item))
  }
}

function openSource({ db, args, keyspace }: CommandContext): Sortable {
  const value = db.readAny(args.at(1)) ?? db.scratch(ListValue)
  if (value instanceof ListValue || value instanceof SetValue) return value
  if (!(value instanceof SortedSetValue)) throw wrongType
  // Redis leaves a sorted set that it has sorted as a skiplist.
  if (keyspace.operation.presence !== 'unseen') value.expand()
  return value
}

function select({ db, client }: CommandContext, source: Sortable, options: SortOptions): Selection {
  const { length } = source
  const from = Math.min(Math.max(options.offset, 0), length)
  const to = options.count < 0 ? length : Math.min(from + options.count, length)
  const isSet = source instanceof SetValue
  // A set has no order of its own, and what is stored or shown to a script must be the same wherever the command is run again.
  const sortsAnyway = !options.sorts && isSet && (options.destination !== undefined || client.isScript)

  if (!options.sorts && !sortsAnyway) {
    const reversed = options.descending && !isSet
    const elements = reversed ? copyRange(source, length - to, length - from) : copyRange(source, from, to)
    const order = naturalOrder(elements.length)
    return { elements, order: reversed ? order.reverse() : order }
  }

  const elements = copyRange(source, 0, length)
  const weightOf = options.by && !sortsAnyway ? compilePattern(options.by, db) : undefined
  const ascending = (options.alpha || sortsAnyway ? byBytes : byNumber)(elements, weightOf)
  const order = firstInOrder(length, to, options.descending ? (a, b) => ascending(b, a) : ascending)
  return { elements, order: order.subarray(from) }
}

function copyRange(source: Sortable, from: number, to: number): Column {
  const elements = new Column(to - from)
  const copy = (element: Bytes): void => elements.push(element)
  if (source instanceof ListValue) source.range(from, to - from, copy)
  else if (source instanceof SortedSetValue) source.forEach(copy, from, to)
  else {
    let index = 0
    source.forEach((member) => {
      if (index >= from && index < to) copy(member)
      index++
    })
  }
  return elements
}
