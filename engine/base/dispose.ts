/** Ends a subscription or cancels a timer. */
export type Dispose = () => void
