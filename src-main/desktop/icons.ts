import { join } from 'node:path'
import { packageRoot } from '../hosting/built-files'

const directory = join(packageRoot, 'out/main/icons')

/** For the window's frame and the About box, where the system does not take them from the installed app. */
export const windowIcon = join(directory, 'window.png')

/** Electron finds the sharper `@2x` files by itself, and lets macOS colour one whose name ends in `Template`. */
export function trayIcon(platform: NodeJS.Platform): string {
  if (platform === 'darwin') return join(directory, 'trayTemplate.png')
  // A Linux panel is handed one image, and scales it to its own height.
  return platform === 'linux' ? windowIcon : join(directory, 'tray.png')
}
