/** For a timer or a listener, which has no caller to fail: a bug in it is reported, and ends that call only. */
export function contained<Input extends unknown[]>(
  action: (...input: Input) => void,
  reportBug: (error: unknown) => void = console.error,
): (...input: Input) => void {
  return (...input) => {
    try {
      action(...input)
    } catch (error) {
      reportBug(error)
    }
  }
}
