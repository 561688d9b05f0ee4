// Installs the packages unless they are there already. It runs before any of them can be imported.
import { spawnSync } from 'node:child_process'
import { existsSync, readFileSync } from 'node:fs'

const readJson = (path) => JSON.parse(readFileSync(path, 'utf8'))

function isInstalled(name, locked) {
  const manifest = `node_modules/${name}/package.json`
  return existsSync(manifest) && readJson(manifest).version === locked[`node_modules/${name}`]?.version
}

const { dependencies, devDependencies } = readJson('package.json')
const { packages } = readJson('package-lock.json')

if (!Object.keys({ ...dependencies, ...devDependencies }).every((name) => isInstalled(name, packages))) {
  console.log('Installing packages…')
  const install = 'npm install --no-save --include=dev --no-audit --no-fund --loglevel=error'
  process.exitCode = spawnSync(install, { shell: true, stdio: 'inherit' }).status ?? 1
}
