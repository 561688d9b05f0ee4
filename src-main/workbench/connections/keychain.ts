/** The system's secret storage, which a host lends to the workbench. */
export interface Keychain {
  /** False where secrets would be hidden behind a key that anyone knows. */
  isAvailable(): Promise<boolean>
  encrypt(text: string): Promise<string>
  decrypt(sealed: string): Promise<string>
}

const refuse = (): Promise<never> => Promise.reject(new Error('There is no keychain.'))

export const noKeychain: Keychain = {
  isAvailable: () => Promise.resolve(false),
  encrypt: refuse,
  decrypt: refuse,
}
