const sliceMilliseconds = 4

/** Starts a slice of long work. The function that it returns tells when apps should be served again. */
export function startSlice(): () => boolean {
  const end = performance.now() + sliceMilliseconds
  return () => performance.now() >= end
}
