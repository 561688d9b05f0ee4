import { expect, test } from 'vitest'
import { systemKeychain } from './keychain'

test.each([
  ['darwin', undefined, true, 'v10', true],
  ['win32', undefined, false, 'v10', false],
  ['linux', 'gnome_libsecret', true, 'v11', true],
  ['linux', 'gnome_libsecret', true, 'v10', false],
  ['linux', 'basic_text', true, 'v11', false],
  ['linux', 'unknown', true, 'v11', false],
])(
  'on %s with %s (encrypts: %s, marked %s) a keychain is there: %s',
  async (platform, backend, encrypts, mark, isThere) => {
    const storage = {
      getSelectedStorageBackend: () => backend,
      isAsyncEncryptionAvailable: async () => encrypts,
      encryptStringAsync: async () => Buffer.from(`${mark}…`),
    }
    expect(await systemKeychain(storage, platform).isAvailable()).toBe(isThere)
  },
)
