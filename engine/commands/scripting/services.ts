import type { Bytes } from '../../base/bytes'
import type { Args } from '../args'
import type { Client } from '../context'

export type ProgramKind = 'script' | 'function'

/** A script or a function, ready to run. */
export interface Program {
  /** A script's is its SHA-1. */
  readonly name: string
  /** Undefined for a script without a `#!` line. */
  readonly flags: readonly string[] | undefined
}

export interface LibraryFunction extends Program {
  readonly flags: readonly string[]
  readonly description: string | null
}

export interface Library {
  readonly name: string
  readonly source: string
  /** By name in lower case. */
  functions: ReadonlyMap<string, LibraryFunction>
}

export interface ScriptCache {
  has(sha: string): boolean
  /** In any letter case. */
  find(sha: Bytes): Program | undefined
  /** A script that does not stay makes room for newer ones. */
  add(source: Bytes, stays: boolean): Program
  flush(): void
}

/** What becomes of the libraries that are there. `new` and `append` both refuse a name that is taken. */
export type InstallPolicy = 'new' | 'append' | 'replace' | 'flush'

export interface FunctionLibraries {
  readonly all: ReadonlyMap<string, Library>
  readonly functionCount: number
  find(name: string): Program | undefined
  /** Installs all or none, and returns their names. */
  install(sources: readonly Bytes[], policy: InstallPolicy): string[]
  delete(name: string): boolean
  flush(): void
}

export interface RunRequest {
  kind: ProgramKind
  program: Program
  /** The command that asks for it. Its keys start at index 3, and the other parameters follow them. */
  args: Args
  keyCount: number
  isReadOnly: boolean
}

export interface RunningProgram {
  readonly request: RunRequest
  readonly elapsedMilliseconds: number
  readonly hasWritten: boolean
  kill(): void
}

export interface Scripting {
  readonly scripts: ScriptCache
  readonly libraries: FunctionLibraries
  /** Other commands see one only once it has overrun `busy-reply-threshold`. */
  readonly running: RunningProgram | undefined
  /** Replies, now or after a pause. */
  run(client: Client, request: RunRequest): void
}
