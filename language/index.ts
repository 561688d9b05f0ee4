// The English text is its own key, so that code reads as the window does. The window and the workbench share this.

export type Language = 'en' | 'zh-CN'
type Values = Record<string, string | number>

const catalogues: Record<Language, () => Promise<{ default: Record<string, string> }>> = {
  en: () => Promise.resolve({ default: {} }),
  'zh-CN': () => import('./zh-CN.json'),
}
let translations = new Map<string, string>()

export async function setLanguage(language: Language): Promise<void> {
  translations = new Map(Object.entries((await catalogues[language]()).default))
}

/** The first of the system's languages that Keyglass speaks. */
export function languageAmong(preferred: readonly string[]): Language {
  const spoken = preferred.find((tag) => /^en\b|^zh($|-(Hans|CN|SG)\b)/i.test(tag))
  return spoken?.startsWith('zh') ? 'zh-CN' : 'en'
}

/** `t('Delete {name}?', { name })`. The text must be a literal: the catalogue is checked against the source. */
export function t(text: string, values: Values = {}): string {
  return (translations.get(text) ?? text).replace(/\{(\w+)\}/g, (mark, name: string) =>
    String(values[name] ?? mark),
  )
}

/** `tn(count, '{count} key', '{count} keys')`. The count gets separators. */
export function tn(count: number, one: string, many: string, values: Values = {}): string {
  // Chinese has one form, which the catalogue holds under the plural.
  const text = count === 1 && !translations.has(many) ? one : many
  return t(text, { ...values, count: count.toLocaleString('en-US') })
}
