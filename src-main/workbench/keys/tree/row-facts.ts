import type { KeyRow } from '../../../api/keys'
import type { Source } from '../../../sources/source'
import { readAllowed } from '../../browsing/abilities'
import { wrapBytes } from '../../wrap-bytes'
import { typeFrom } from '../describe-key'

type Facts = Pick<KeyRow, 'type' | 'isForbidden' | 'ttl' | 'memoryBytes' | 'idleSeconds'>

/** An expiry that is worked out from a time to live wavers with the network. */
const expiryJitter = 1000
const forbidden: Facts = { type: null, isForbidden: true, ttl: null, memoryBytes: null, idleSeconds: null }

/** What the tree shows of its keys. None of it counts as a use of a key. */
export class RowFacts {
  private shown = { keys: [] as Uint8Array[], facts: [] as Facts[], at: 0 }

  constructor(
    private readonly source: Source,
    private readonly db: number,
  ) {}

  async read(keys: Uint8Array[], showsIdle: boolean): Promise<Facts[]> {
    const facts = await this.ask(keys, showsIdle)
    this.shown = { keys, facts, at: performance.now() }
    return [...facts]
  }

  /** Those of the keys last read whose type, size or expiry is different now. */
  async findChanged(): Promise<Uint8Array[]> {
    const before = this.shown
    const facts = await this.ask(before.keys, false)
    if (this.shown === before) this.shown = { ...before, facts, at: performance.now() }
    const passed = performance.now() - before.at
    return before.keys.filter((_, at) => {
      const [was, is] = [before.facts[at]!, facts[at]!]
      const isMoved =
        was.ttl === null || is.ttl === null
          ? was.ttl !== is.ttl
          : Math.abs(was.ttl - passed - is.ttl) > expiryJitter
      return isMoved || was.type !== is.type || was.memoryBytes !== is.memoryBytes
    })
  }

  private async ask(keys: Uint8Array[], showsIdle: boolean): Promise<Facts[]> {
    const { shown } = this
    // Each refusal goes into the server's ACL log, so a forbidden key is not asked about while it stays on screen.
    const refused = shown.keys.filter((_, at) => shown.facts[at]!.isForbidden).map(wrapBytes)
    const asked = new Set(keys.filter((key) => !refused.some((name) => name.equals(wrapBytes(key)))))
    const commands = [...asked].flatMap((key) => [
      ['TYPE', key],
      ['PTTL', key],
      ['MEMORY', 'USAGE', key],
      ...(showsIdle ? [['OBJECT', 'IDLETIME', key]] : []),
    ])
    const answers = await readAllowed(this.source, this.db, commands)
    return keys.map((key) => {
      const [type, ttl = -1, memory, idle] = asked.has(key)
        ? answers.splice(0, commands.length / asked.size)
        : []
      if (type === undefined) return forbidden
      return {
        type: typeFrom(type),
        isForbidden: false,
        ttl: Number(ttl) < 0 ? null : Number(ttl),
        memoryBytes: memory === undefined ? null : Number(memory),
        idleSeconds: idle === undefined ? null : Number(idle),
      }
    })
  }
}
