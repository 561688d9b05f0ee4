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
  // Standard output is left to `npm pack`, which prints the tarball's name there.
  console.error('Installing packages…')
  const install = [
    'npm install --no-save --include=dev --no-audit --no-fund --loglevel=error',
    // No package needs its script, and this project's `prepare` would build once more.
    '--ignore-scripts',
    // An npm that runs this script hands its own flags down.
    '--global=false --location=project --prefix=. --dry-run=false',
  ].join(' ')
  process.exitCode = spawnSync(install, { shell: true, stdio: ['inherit', 2, 2] }).status ?? 1
}
