// npm's `prepare`. From a git URL npm runs it twice: in a nested install of the clone's packages, then to pack the clone.
import { spawnSync } from 'node:child_process'

const isNestedInstall = process.env._PACOTE_NO_PREPARE_ && !process.env.npm_package_resolved

if (!isNestedInstall)
  process.exitCode = spawnSync('npm run --silent build', { shell: true, stdio: 'inherit' }).status ?? 1
