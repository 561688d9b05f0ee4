import type { Bytes } from '../../base/bytes'
import type { Args } from '../args'
import { syntaxError } from '../errors'
import { hasPlaceholder } from './pattern'

export interface SortOptions {
  /** False once a BY pattern has no `*`, as in `BY nosort`. */
  sorts: boolean
  by?: Bytes
  gets: Bytes[]
  offset: number
  /** Negative for no limit. */
  count: number
  descending: boolean
  alpha: boolean
  destination?: Bytes
}

const OPERAND_COUNTS: Partial<Record<string, number>> = { BY: 1, GET: 1, STORE: 1, LIMIT: 2 }

export function parseSortOptions(args: Args, mayStore: boolean): SortOptions {
  const options: SortOptions = {
    sorts: true,
    gets: [],
    offset: 0,
    count: -1,
    descending: false,
    alpha: false,
  }
  for (let at = 2; args.has(at); at = nextOption(args, at)) {
    const option = args.keyword(at)
    if (nextOption(args, at) > args.length) throw syntaxError
    if (option === 'ASC' || option === 'DESC') options.descending = option === 'DESC'
    else if (option === 'ALPHA') options.alpha = true
    else if (option === 'GET') options.gets.push(args.at(at + 1))
    else if (option === 'STORE' && mayStore) options.destination = args.at(at + 1)
    else if (option === 'BY') {
      options.by = args.at(at + 1)
      options.sorts &&= hasPlaceholder(options.by)
    } else if (option === 'LIMIT') {
      options.offset = args.integer(at + 1)
      options.count = args.integer(at + 2)
    } else throw syntaxError
  }
  return options
}

/** The position of the key that the last STORE names. */
export function findDestination(args: Args): number | undefined {
  let position: number | undefined
  for (let at = 2; args.has(at + 1); at = nextOption(args, at)) {
    if (args.keyword(at) === 'STORE') position = at + 1
  }
  return position
}

function nextOption(args: Args, at: number): number {
  return at + 1 + (OPERAND_COUNTS[args.keyword(at)] ?? 0)
}
