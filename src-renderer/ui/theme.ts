import { darkTheme, useOsTheme, type GlobalTheme, type GlobalThemeOverrides } from 'naive-ui'
import { computed, watchEffect, type ComputedRef, type Ref } from 'vue'
import type { Appearance } from '../../src-main/api/host'
import { usePreference } from '../api/preferences'

/** Each colour is also a CSS variable of the same name, such as `var(--text-muted)`. */
const light = {
  /** Behind data. */
  surface: '#ffffff',
  /** Side panes and table headers. */
  panel: '#f8f9fa',
  /** The bars at the top and the bottom of the window. */
  chrome: '#eff1f3',
  /** Dialogs and menus. */
  raised: '#ffffff',
  border: '#e0e3e7',
  'border-strong': '#c9ced5',
  text: '#1d2329',
  'text-muted': '#545e69',
  'text-faint': '#646e79',
  hover: '#1d23290d',
  accent: '#086d7c',
  'accent-hover': '#0b7f90',
  'accent-soft': '#0b7a8a1f',
  'on-accent': '#ffffff',
  flash: '#f5c44266',
  warning: '#8f5a00',
  'warning-soft': '#fdf3dc',
  danger: '#bf2c25',
  'danger-hover': '#d03830',
}

type Palette = typeof light

const dark: Palette = {
  surface: '#17191c',
  panel: '#1c1f23',
  chrome: '#121416',
  raised: '#24282d',
  border: '#2c3137',
  'border-strong': '#414850',
  text: '#e0e4e8',
  'text-muted': '#a3adb8',
  'text-faint': '#8d97a2',
  hover: '#ffffff0f',
  accent: '#4cbfd0',
  'accent-hover': '#6fd0de',
  'accent-soft': '#4cbfd026',
  'on-accent': '#0c1a1d',
  flash: '#f5c44240',
  warning: '#e8b85c',
  'warning-soft': '#332a17',
  danger: '#f2756d',
  'danger-hover': '#f7918a',
}

function overridesFor(palette: Palette): GlobalThemeOverrides {
  return {
    common: {
      fontFamily: 'var(--font-ui)',
      fontFamilyMono: 'var(--font-data)',
      fontSize: '13px',
      fontSizeSmall: '13px',
      fontSizeMedium: '13px',
      heightTiny: '22px',
      heightSmall: '26px',
      heightMedium: '30px',
      borderRadius: '4px',
      borderRadiusSmall: '3px',
      primaryColor: palette.accent,
      primaryColorHover: palette['accent-hover'],
      primaryColorPressed: palette.accent,
      primaryColorSuppl: palette.accent,
      infoColor: palette.accent,
      successColor: palette.accent,
      warningColor: palette.warning,
      errorColor: palette.danger,
      errorColorHover: palette['danger-hover'],
      errorColorPressed: palette.danger,
      textColor1: palette.text,
      textColor2: palette.text,
      textColor3: palette['text-muted'],
      placeholderColor: palette['text-faint'],
      borderColor: palette['border-strong'],
      dividerColor: palette.border,
      hoverColor: palette.hover,
      bodyColor: palette.surface,
      inputColor: palette.surface,
      modalColor: palette.raised,
      popoverColor: palette.raised,
    },
    Input: { border: `1px solid ${palette['border-strong']}` },
    InternalSelection: { border: `1px solid ${palette['border-strong']}` },
  }
}

export type ThemeChoice = Appearance['theme']

export function useThemeChoice(): Ref<ThemeChoice> {
  return usePreference<ThemeChoice>('theme', 'system')
}

/** Keeps the CSS variables current and gives naive-ui the same colours. */
export function useTheme(): ComputedRef<{ theme: GlobalTheme | null; themeOverrides: GlobalThemeOverrides }> {
  const system = useOsTheme()
  const choice = useThemeChoice()
  const isDark = computed(() => (choice.value === 'system' ? system.value : choice.value) === 'dark')
  const palette = computed(() => (isDark.value ? dark : light))
  watchEffect(() => {
    // Styles that need more than the palette use `light-dark()`, which follows this.
    document.documentElement.style.colorScheme = isDark.value ? 'dark' : 'light'
    for (const [name, colour] of Object.entries(palette.value)) {
      document.documentElement.style.setProperty(`--${name}`, colour)
    }
  })
  return computed(() => ({
    theme: isDark.value ? darkTheme : null,
    themeOverrides: overridesFor(palette.value),
  }))
}
