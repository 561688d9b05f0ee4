import type { Size } from 'electron'

/** The window's size until the user has given it one. On a small screen, even its least size must fit. */
export function firstSize(workArea: Size): Size & { minWidth: number; minHeight: number } {
  return {
    width: Math.min(1360, workArea.width),
    height: Math.min(860, workArea.height),
    minWidth: Math.min(1000, workArea.width),
    minHeight: Math.min(640, workArea.height),
  }
}
