// Electron's binary is not part of its package. Failing to get it is no error: the web host takes its place.
import { spawnSync } from 'node:child_process'
import { existsSync } from 'node:fs'

if (!process.env.ELECTRON_SKIP_BINARY_DOWNLOAD) {
  if (!existsSync('node_modules/electron/path.txt')) console.log('Downloading Electron…')
  spawnSync(process.execPath, ['node_modules/electron/install.js'], { stdio: 'ignore' })
}
