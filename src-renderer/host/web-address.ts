/** An address on the web host, with the token that this page was opened with. */
export function hostAddress(path: string, query: Record<string, string> = {}): URL {
  const token = new URLSearchParams(location.search).get('token') ?? ''
  return new URL(`${path}?${new URLSearchParams({ ...query, token }).toString()}`, location.origin)
}
