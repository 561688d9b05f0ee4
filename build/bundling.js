// What the builds share so that out/ runs without node_modules.
import { copyFileSync } from 'node:fs'
import { join } from 'node:path'

/** Each folder of out/ lists the packages that are bundled in it. */
export const license = { fileName: 'licenses.md' }

/** ssh2 and ws try these, and do without them. */
export const nativeAddOns = ['cpu-features', /\.node$/, 'bufferutil', 'utf-8-validate']

/** Copies a package's file, with its mode, beside the chunks. Code that resolves `specifier` finds the copy. */
export function packageFile(specifier, name) {
  return {
    name: `package-file:${name}`,
    enforce: 'pre',
    transform: {
      filter: { code: `resolve('${specifier}')` },
      handler: (code) => code.replace(`resolve('${specifier}')`, `resolve('./${name}')`),
    },
    writeBundle: ({ dir }) => copyFileSync(join('node_modules', specifier), join(dir, name)),
  }
}
