// TypeScript declares WebAssembly only with the DOM, which the engine must not see. This is the part in use.
declare namespace WebAssembly {
  type ModuleImports = Record<string, unknown>

  type Module = object
  const Module: {
    new (bytes: Uint8Array): Module
    imports(module: Module): { module: string; name: string }[]
  }

  class Instance {
    constructor(module: Module, imports: Record<string, ModuleImports>)
    readonly exports: Record<string, unknown>
  }

  class RuntimeError extends Error {}

  interface Memory {
    readonly buffer: ArrayBuffer
    grow(pages: number): number
  }

  interface Table {
    get(index: number): unknown
    set(index: number, value: unknown): void
    grow(count: number): number
  }
}
