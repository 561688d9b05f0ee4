import type { SafeStorage } from 'electron'
import type { Keychain } from '../workbench/connections/keychain'

/** How Chromium marks, on Linux, what it has encrypted with the key that is written in its source. */
const fixedKeyMark = 'v10'

export function systemKeychain(storage: SafeStorage, platform: NodeJS.Platform): Keychain {
  return {
    async isAvailable() {
      const isLinux = platform === 'linux'
      if (isLinux && ['basic_text', 'unknown'].includes(storage.getSelectedStorageBackend())) return false
      if (!(await storage.isAsyncEncryptionAvailable())) return false
      // A desktop may name a keyring that is not running.
      return !isLinux || !(await storage.encryptStringAsync('?')).toString('latin1').startsWith(fixedKeyMark)
    },
    encrypt: async (text) => (await storage.encryptStringAsync(text)).toString('base64'),
    decrypt: async (sealed) => (await storage.decryptStringAsync(Buffer.from(sealed, 'base64'))).result,
  }
}
