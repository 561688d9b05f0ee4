import type { Bytes } from '../../base/bytes'
import { CommandError } from '../../base/command-error'
import { positionOfScore, type Position } from '../../structures/geohash'
import type { SortedSetValue } from '../../values/sorted-set'
import type { Args } from '../args'
import { syntaxError } from '../errors'
import { parseBox, parseCircle, parsePosition, type Extent } from './arguments'

const noSuchMember = new CommandError('ERR could not decode requested zset member')
const countTooSmall = new CommandError('ERR COUNT must be > 0')
const anyWithoutCount = new CommandError('ERR the ANY argument requires COUNT argument')

/** GEOSEARCH names its centre and shape in options; the GEORADIUS forms have them in fixed places. */
export type SearchForm = 'options' | 'position' | 'member'

/** `centre` and `extent` are known whenever the key exists. */
export class SearchRequest {
  centre: Position | undefined = undefined
  extent: Extent | undefined = undefined
  order: 'ASC' | 'DESC' | undefined = undefined
  count = Infinity
  /** Stop at the first `count` matches, rather than find the nearest. */
  any = false
  withDistance = false
  withHash = false
  withPosition = false
  destination: Bytes | undefined = undefined
  storesDistance = false
  private origin: 'FROMMEMBER' | 'FROMLONLAT' | undefined = undefined

  constructor(
    private readonly args: Args,
    private readonly set: SortedSetValue | undefined,
    private readonly form: SearchForm,
    private readonly mayStore: boolean,
  ) {
    for (let i = this.parseLeading(); args.has(i);) i += this.parseOption(i)
    this.validate()
    if (this.count !== Infinity && !this.any) this.order ??= 'ASC'
  }

  /** How many things are reported beside each member's name. */
  get detailCount(): number {
    return Number(this.withDistance) + Number(this.withHash) + Number(this.withPosition)
  }

  /** Returns where the options start. */
  private parseLeading(): number {
    const { args, form } = this
    if (form === 'options') {
      if (this.mayStore) this.destination = args.at(1)
      return this.mayStore ? 3 : 2
    }
    const radiusAt = form === 'position' ? 4 : 3
    this.centre = form === 'position' ? parsePosition(args, 2) : this.positionOfMember(2)
    if (this.centre) this.extent = parseCircle(args, radiusAt)
    return radiusAt + 2
  }

  /** Returns how many arguments the option takes up. */
  private parseOption(i: number): number {
    const { args } = this
    const option = args.keyword(i)
    if (option === 'WITHDIST') this.withDistance = true
    else if (option === 'WITHHASH') this.withHash = true
    else if (option === 'WITHCOORD') this.withPosition = true
    else if (option === 'ANY') this.any = true
    else if (option === 'ASC' || option === 'DESC') this.order = option
    else if (option === 'COUNT' && args.has(i + 1)) {
      this.count = args.integer(i + 1)
      if (this.count < 1) throw countTooSmall
      return 2
    } else return this.form === 'options' ? this.parseSearchOption(option, i) : this.parseStore(option, i)
    return 1
  }

  private parseStore(option: string, i: number): number {
    if (!this.mayStore || (option !== 'STORE' && option !== 'STOREDIST') || !this.args.has(i + 1))
      throw syntaxError
    this.destination = this.args.at(i + 1)
    this.storesDistance = option === 'STOREDIST'
    return 2
  }

  private parseSearchOption(option: string, i: number): number {
    const { args } = this
    if (option === 'STOREDIST' && this.mayStore) {
      this.storesDistance = true
      return 1
    }
    if (option === 'FROMMEMBER' && args.has(i + 1) && this.origin !== 'FROMLONLAT') {
      this.origin = option
      this.centre = this.positionOfMember(i + 1)
      return 2
    }
    if (option === 'FROMLONLAT' && args.has(i + 2) && this.origin !== 'FROMMEMBER') {
      this.origin = option
      this.centre = parsePosition(args, i + 1)
      return 3
    }
    if (option === 'BYRADIUS' && args.has(i + 2) && this.extent?.kind !== 'box') {
      this.extent = parseCircle(args, i + 1)
      return 3
    }
    if (option === 'BYBOX' && args.has(i + 3) && this.extent?.kind !== 'circle') {
      this.extent = parseBox(args, i + 1)
      return 4
    }
    throw syntaxError
  }

  private positionOfMember(index: number): Position | undefined {
    if (!this.set) return undefined
    const score = this.set.scoreOf(this.args.at(index))
    if (score === undefined) throw noSuchMember
    return positionOfScore(score)
  }

  private validate(): void {
    const { args, form } = this
    if (this.destination && this.detailCount > 0) {
      const subject = form === 'options' ? 'GEOSEARCHSTORE' : 'STORE option in GEORADIUS'
      throw new CommandError(`ERR ${subject} is not compatible with WITHDIST, WITHHASH and WITHCOORD options`)
    }
    if (form === 'options' && !(this.origin && this.extent)) {
      const choices = this.origin ? 'BYRADIUS and BYBOX' : 'FROMMEMBER or FROMLONLAT'
      throw new CommandError(`ERR exactly one of ${choices} can be specified for ${args.quote(0)}`)
    }
    if (this.any && this.count === Infinity) throw anyWithoutCount
  }
}
