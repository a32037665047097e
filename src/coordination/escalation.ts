import type { Governance } from '../policy/policy.ts';
import type { NewEvent, Effects, Stop } from './state.ts';

type Escalation = Governance['escalation'];

const CONSEQUENCES = {
  pause: 'Work is paused until a person resumes it.',
  halt: 'Work is halted until a person resumes it.',
  redistribute: 'Its tasks go to live agents, if there are any.',
  spawn_replacement: 'A replacement is wanted.',
  escalate: 'A person must decide.',
};

/** Publishes a trigger's event, and does what the policy sets for it. For `notify`, that event is all. */
export function escalate(escalation: Escalation, trigger: keyof Escalation, cause: NewEvent): Effects {
  const action = escalation[trigger];
  const event = { ...cause, data: { ...cause.data, escalation: action } };
  if (action === 'notify') return { events: [event], stops: [] };
  const response: NewEvent = {
    type: `escalation.${action}`,
    agent: cause.agent,
    message: `${cause.message} ${CONSEQUENCES[action]}`,
    data: { ...cause.data, trigger },
  };
  const stops = action === 'pause' || action === 'halt' ? [{ kind: action, reason: cause.message }] : [];
  return { events: [event, response], stops };
}

/** A halt replaces a pause. Otherwise the first reason stands. */
export const stopAfter = (stop: Stop | null, { stops }: Effects, now: number): Stop | null =>
  stops.reduce(
    (current: Stop | null, next) =>
      current && (current.kind === 'halt' || next.kind === 'pause') ? current : { ...next, since: now },
    stop,
  );
