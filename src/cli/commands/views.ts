import { STAGES, type Stage } from '../../core/report.ts';
import { printable } from '../../core/text.ts';
import { choice, defineCommand } from '../command.ts';
import { identityOptions, type Identity } from '../live.ts';
import { inRepository, reportOutcome } from '../reporting.ts';

export const status = defineCommand<{ stage?: Stage; actor?: 'agent' | 'human' | 'none' }>({
  usage: 'status [slug]',
  summary: "show each initiative's stage, who acts next, and who holds what",
  example: 'governance status --actor human',
  formats: ['markdown'],
  options: (command) =>
    command
      .addOption(choice('--stage <stage>', 'only this stage', STAGES))
      .addOption(choice('--actor <actor>', 'only where this actor is next', ['agent', 'human', 'none'])),
  run: (call) =>
    inRepository(call, async (repository, terminal) => {
      const { stage, actor } = call.options;
      const [slug] = call.args;
      const [views, { lookAtLive }] = await Promise.all([
        import('../../check/commands/views.ts'),
        import('../../coordination/commands/view.ts'),
      ]);
      const narrowed = (slug ?? stage ?? actor) !== undefined;
      const looking = lookAtLive(repository);
      const claims = actor === 'agent' ? (await looking).live?.claims : undefined;
      const [report, { live, unknown }] = await Promise.all([
        views.status(repository, { slug, stage, actor: actor === 'none' ? null : actor, claims }),
        looking,
      ]);
      if (unknown !== undefined) console.error(printable(unknown));
      const outcome = reportOutcome(report, call.format, async () => {
        const { renderStatus, taskClaimLines } = await import('../../render/status.ts');
        const stages = renderStatus(report, terminal(), narrowed);
        if (!live) return stages;
        const held = narrowed
          ? taskClaimLines(report, live.claims, actor === 'agent').join('\n')
          : (await import('../../render/live.ts')).renderLive(live, call.colour);
        return held ? `${stages}\n\n${held}` : stages;
      });
      return { ...outcome, json: { ...report, live } };
    }),
});

export const next = defineCommand<Identity & { claim?: boolean; ttl?: string }>({
  usage: 'next',
  summary: 'give an agent the most useful work that is free; exit 1 if there is none',
  example: 'while task=$(governance next --claim); do my-agent "$task"; done',
  formats: ['slug'],
  options: (command) =>
    identityOptions(command.option('--claim', 'reserve it as task:<slug>, so that no other agent gets it')).option(
      '--ttl <time>',
      'how long the claim outlasts your last call (default: 1h)',
    ),
  run: (call) =>
    inRepository(call, async (repository, terminal) => {
      const { agent, run, claim, ttl } = call.options;
      const [{ nextWork }, { renderNext }] = await Promise.all([
        import('../../check/commands/next.ts'),
        import('../../render/next.ts'),
      ]);
      const coordinator = async () =>
        (await import('../../coordination/commands/coordinator.ts')).coordinatorFor(repository, call.directory, {
          agent,
          run,
        });
      const result = await nextWork(repository, coordinator, { claim, ttl });
      // A script captures standard output, and its log should still say why the loop ended.
      const text = (): string => {
        for (const notice of result.notices) console.error(printable(notice));
        if (result.next) return call.format === 'slug' ? result.next.slug : renderNext(result, terminal());
        console.error(renderNext(result, terminal()));
        return '';
      };
      return { json: { version: 1, ...result }, text, exitCode: result.next ? 0 : 1 };
    }),
});

export const review = defineCommand<{ branches?: boolean }>({
  usage: 'review',
  summary: 'review all open proposals: conflicts, freshness, and what to do first',
  example: 'governance review --branches',
  formats: ['markdown'],
  options: (command) => command.option('--branches', 'add the proposals of other branches and worktrees'),
  run: (call) =>
    inRepository(call, async (repository, terminal) => {
      const report = await (
        await import('../../check/commands/views.ts')
      ).review(repository, { branches: call.options.branches });
      return reportOutcome(report, call.format, async () =>
        (await import('../../render/review.ts')).renderReview(report, terminal()),
      );
    }),
});
