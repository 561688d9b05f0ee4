import type { HostBridge } from '../../src-main/api/host'
import { webBridge } from './web-bridge'

declare global {
  interface Window {
    /** Set by Electron's preload script. */
    keyglassHost?: HostBridge
  }
}

export function connectHost(): HostBridge {
  return window.keyglassHost ?? webBridge()
}
