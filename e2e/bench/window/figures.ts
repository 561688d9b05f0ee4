import type { Scroll } from './scrolling'

/** What feels immediate, in milliseconds. */
export const AT_ONCE = 100

/** What a scene measured, round by round. */
export class Figures {
  readonly times = new Map<string, { samples: number[]; most?: number }>()
  readonly scrolls: Scroll[] = []

  /** `most` is the target for the median, if there is one. */
  note(label: string, milliseconds: number, most?: number): void {
    this.times.set(label, { samples: [...(this.times.get(label)?.samples ?? []), milliseconds], most })
  }
}
