import { inject, provide, type InjectionKey } from 'vue'

const readOnly: InjectionKey<boolean> = Symbol('read-only')

export function provideReadOnly(isReadOnly: boolean): void {
  provide(readOnly, isReadOnly)
}

/** Whether this component shows a source that cannot be changed, and so must offer no edit. */
export function useReadOnly(): boolean {
  return inject(readOnly, false)
}
