/** For a timer or a listener, which has no caller to fail: a bug in it is reported, and ends that call only. */
export function contained(
  action: () => void,
  reportBug: (error: unknown) => void = console.error,
): () => void {
  return () => {
    try {
      action()
    } catch (error) {
      reportBug(error)
    }
  }
}
