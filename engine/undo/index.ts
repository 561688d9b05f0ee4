export { isFromWindow, type ActionRecorder } from './action-recorder'
export { LARGE_ACTION_BYTES, reachOfCommand, weightOf, type Reach } from './reach'
export type { RecordedAction } from './recorded-action'
export { ChangedSince, TakingBackRefused } from './taking-back'
