import { Bytes } from '../base/bytes'
import type { Program, ScriptCache } from '../commands/scripting/services'
import { scriptFlags } from './flags'
import type { Interpreter } from './interpreter'
import { sha1Hex } from './libraries/redis'
import { sourceText } from './source-text'

/** Of those that came with EVAL. What SCRIPT LOAD brought stays. */
const MOST_EVICTABLE = 500

interface Script extends Program {
  readonly sha: Bytes
  readonly source: string
  lastUse: number
}

/** The scripts of EVAL and SCRIPT LOAD, compiled once each. */
export class Scripts implements ScriptCache {
  private readonly bySha = new Map<string, Script>()
  /** Spares EVAL the hashing. */
  private readonly bySource = new Map<string, Script>()
  private readonly evictable = new Set<Script>()
  /** By the first digits of their SHA-1. Spares EVALSHA making a string of it. */
  private readonly recent = new Map<number, Script>()
  private uses = 0

  constructor(
    readonly interpreter: Interpreter,
    private readonly onEviction: () => void,
  ) {}

  get size(): number {
    return this.bySha.size
  }

  has(sha: string): boolean {
    return this.bySha.has(sha)
  }

  find(sha: Bytes): Program | undefined {
    const recent = this.recent.get(prefixOf(sha))
    if (recent?.sha.equals(sha)) return this.use(recent)
    const script = this.bySha.get(sha.toString().toLowerCase())
    if (script) this.recent.set(prefixOf(script.sha), script)
    return script && this.use(script)
  }

  add(body: Bytes, stays: boolean): Program {
    const source = sourceText(body)
    const known = this.bySource.get(source)
    if (known && stays) this.evictable.delete(known)
    if (known) return this.use(known)
    const name = sha1Hex(body)
    const script = this.use({ name, sha: Bytes.of(name), flags: scriptFlags(source), source, lastUse: 0 })
    this.bySha.set(script.name, script)
    this.bySource.set(source, script)
    if (!stays && this.evictable.add(script).size > MOST_EVICTABLE) this.evictOldest()
    return script
  }

  flush(): void {
    this.bySha.clear()
    this.bySource.clear()
    this.recent.clear()
    this.evictable.clear()
    this.interpreter.reset()
  }

  private use(script: Script): Script {
    if (!this.interpreter.has(script)) this.interpreter.compileScript(script, script.source)
    script.lastUse = ++this.uses
    return script
  }

  private evictOldest(): void {
    const oldest = [...this.evictable].reduce((a, b) => (b.lastUse < a.lastUse ? b : a))
    this.bySha.delete(oldest.name)
    this.bySource.delete(oldest.source)
    this.recent.delete(prefixOf(oldest.sha))
    this.evictable.delete(oldest)
    this.interpreter.forget(oldest)
    this.onEviction()
  }
}

function prefixOf(sha: Bytes): number {
  return (sha.at(0) << 21) ^ (sha.at(1) << 14) ^ (sha.at(2) << 7) ^ sha.at(3)
}
