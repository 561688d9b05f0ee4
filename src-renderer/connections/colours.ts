import { t } from '../../language'
import type { ConnectionColour } from '../../src-main/api/connections'

/** Red is left out, since it means danger here. */
export const colours: Record<ConnectionColour, { label: string; css: string }> = {
  blue: { label: t('Blue'), css: 'light-dark(#2563c9, #79aaf7)' },
  green: { label: t('Green'), css: 'light-dark(#1c7a3d, #6cc98b)' },
  orange: { label: t('Orange'), css: 'light-dark(#b84e00, #f5a15c)' },
  pink: { label: t('Pink'), css: 'light-dark(#b82d82, #f08cc6)' },
  violet: { label: t('Violet'), css: 'light-dark(#7443d1, #b79bf5)' },
  grey: { label: t('Grey'), css: 'light-dark(#5b6570, #a3adb8)' },
}
