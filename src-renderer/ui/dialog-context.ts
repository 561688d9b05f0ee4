import { inject, provide, type InjectionKey, type Ref } from 'vue'

/** Where what a dialog does will land, for its heading. `colour` is CSS. */
interface DialogContext {
  name: string
  colour: string
}

const injection: InjectionKey<Readonly<Ref<DialogContext | null>>> = Symbol('dialog context')

export function provideDialogContext(context: Readonly<Ref<DialogContext | null>>): void {
  provide(injection, context)
}

export function useDialogContext(): Readonly<Ref<DialogContext | null>> | null {
  return inject(injection, null)
}
