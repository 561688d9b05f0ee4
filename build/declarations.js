import { readFileSync } from 'node:fs'
import { createRequire } from 'node:module'

/** Emits the declarations of one source file, whose exported types must need no import. */
export function declarations(source, fileName) {
  return {
    name: 'declarations',
    generateBundle() {
      // Importing it would first scan its 9 MB for the names that it exports.
      const { transpileDeclaration } = createRequire(import.meta.url)('typescript')
      const { outputText } = transpileDeclaration(readFileSync(source, 'utf8'), { fileName: source })
      this.emitFile({ type: 'asset', fileName, source: outputText })
    },
  }
}
