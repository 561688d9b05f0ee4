import { SettingError, type Setting } from './setting-kinds'

/** The classes that `A` stands for. */
const ALL_TYPES = 'g$lshzxetda'
/** In the order that CONFIG GET gives them. */
const LETTERS = `${ALL_TYPES}nocKEm`
const SUBKEY_LETTERS = /[STIV]/

/** `notify-keyspace-events`, kept as its letters with `A` spelled out. */
export const notificationClasses: Setting<string> = {
  initial: '',
  parse(text) {
    if (/[^Ag$lshzxeKEtmdnocaSTIV]/.test(text)) {
      throw new SettingError("Invalid event class character. Use 'Ag$lshzxeKEtmdnocaSTIV'.")
    }
    if (SUBKEY_LETTERS.test(text))
      throw new SettingError('Keyglass does not send subkey notifications (S, T, I and V)')
    const chosen = text.includes('A') ? text + ALL_TYPES : text
    return LETTERS.replace(/./g, (letter) => (chosen.includes(letter) ? letter : ''))
  },
  // Redis leaves n, o and c unsaid beside A; here they are kept, so that reading and setting back loses nothing.
  format: (letters) => letters.replace(ALL_TYPES, 'A'),
}
