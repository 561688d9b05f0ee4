import type { Bytes } from '../base/bytes'
import { CommandError } from '../base/command-error'
import type { FunctionLibraries, InstallPolicy, Library, Program } from '../commands/scripting/services'
import type { LibraryShelf } from '../keyspace/library-shelf'
import { libraryName } from './flags'
import type { Interpreter } from './interpreter'
import { refuse } from './libraries/redis'
import { sourceText } from './source-text'

/** The libraries of FUNCTION LOAD. They are data, as keys are, and go into snapshots. */
export class Libraries implements FunctionLibraries, LibraryShelf {
  readonly all = new Map<string, Library>()
  /** By the function's name in lower case. */
  private readonly owners = new Map<string, Library>()

  constructor(
    readonly interpreter: Interpreter,
    private readonly onChange: () => void,
  ) {}

  get functionCount(): number {
    return this.owners.size
  }

  get sources(): string[] {
    return [...this.all.values()].map(({ source }) => source)
  }

  find(name: string): Program | undefined {
    const key = name.toLowerCase()
    const library = this.owners.get(key)
    if (!library) return undefined
    const program = library.functions.get(key)
    if (!program || this.interpreter.has(program)) return program
    library.functions = this.compile(library.source)
    return library.functions.get(key)
  }

  install(codes: readonly Bytes[], policy: InstallPolicy): string[] {
    const incoming = new Map<string, Library>()
    try {
      for (const source of codes.map(sourceText)) {
        const name = libraryName(source)
        if (incoming.has(name) || (policy === 'new' && this.all.has(name)))
          refuse(`Library '${name}' already exists`)
        incoming.set(name, { name, source, functions: this.compile(source) })
      }
      this.checkNames(incoming, policy)
    } catch (error) {
      for (const library of incoming.values()) this.forget(library)
      throw error
    }
    for (const name of (policy === 'flush' ? this.all : incoming).keys()) this.delete(name)
    for (const library of incoming.values()) {
      this.all.set(library.name, library)
      for (const key of library.functions.keys()) this.owners.set(key, library)
      this.onChange()
    }
    return [...incoming.keys()]
  }

  adopt(code: Bytes): string | undefined {
    try {
      this.install([code], 'replace')
      return undefined
    } catch (error) {
      if (error instanceof CommandError) return error.message.replace(/^ERR /, '')
      throw error
    }
  }

  delete(name: string): boolean {
    const library = this.all.get(name)
    if (!library) return false
    this.all.delete(name)
    for (const key of library.functions.keys()) this.owners.delete(key)
    this.forget(library)
    this.onChange()
    return true
  }

  flush(): void {
    this.interpreter.reset()
    for (const name of this.all.keys()) this.delete(name)
  }

  private compile(source: string): Library['functions'] {
    const registered = this.interpreter.loadLibrary(source)
    if (registered.length === 0) refuse('No functions registered')
    const functions = new Map(registered.map((program) => [program.name.toLowerCase(), program]))
    const twin = registered.find((program) => functions.get(program.name.toLowerCase()) !== program)
    if (!twin) return functions
    for (const program of registered) this.interpreter.forget(program)
    return refuse(`Function ${twin.name} already exists`)
  }

  private checkNames(incoming: ReadonlyMap<string, Library>, policy: InstallPolicy): void {
    const taken = new Set<string>()
    for (const { name } of incoming.values()) {
      if (policy === 'append' && this.all.has(name)) refuse(`Library ${name} already exists`)
    }
    for (const library of incoming.values()) {
      for (const [key, { name }] of library.functions) {
        const owner = policy === 'flush' ? undefined : this.owners.get(key)
        if (taken.has(key) || (owner && !incoming.has(owner.name))) refuse(`Function ${name} already exists`)
        taken.add(key)
      }
    }
  }

  private forget({ functions }: Library): void {
    for (const program of functions.values()) this.interpreter.forget(program)
  }
}
