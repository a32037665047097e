export { resume, spend } from './budget.ts';
export type { Identity } from './caller.ts';
export { claim, release } from './claims.ts';
export { followEvents, readEvents } from './events.ts';
export { gate, vote } from './gates.ts';
export { heartbeat, leave, leaveIfIdle, beatIfJoined } from './heartbeat.ts';
export { heartbeatLoop } from './heartbeat-loop.ts';
export { readState } from './state.ts';
export { coordinatorFor, withCoordinator, type Coordinator, type WithNotices } from './transaction.ts';
