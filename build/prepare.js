// npm's `prepare`. From a git URL npm runs it twice: in a nested install of the clone's packages, then to pack the clone.
import { spawnSync } from 'node:child_process'

const { env } = process
const isNestedInstall = Boolean(env._PACOTE_NO_PREPARE_)

if (isNestedInstall && env.npm_config_global === 'true' && env.npm_config_install_links !== 'true') {
  // It would report success, and leave a link to the clone that it deletes.
  console.error(
    'To install Keyglass globally from a git URL, npm needs --install-links. Add it, and try again.',
  )
  process.exitCode = 1
} else if (!isNestedInstall || env.npm_package_resolved) {
  process.exitCode = spawnSync('npm run --silent build', { shell: true, stdio: 'inherit' }).status ?? 1
}
