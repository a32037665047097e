import type { Rule } from '../src/check/rule.ts';
import approvalGate from './approval-gate/rule.ts';
import approvalRequired from './approval-required/rule.ts';
import authoritySprawl from './authority-sprawl/rule.ts';
import brokenDependency from './broken-dependency/rule.ts';
import brokenRef from './broken-ref/rule.ts';
import codeConflict from './code-conflict/rule.ts';
import cannotArchive from './cannot-archive/rule.ts';
import conflictingApproval from './conflicting-approval/rule.ts';
import contractGap from './contract-gap/rule.ts';
import directEdit from './direct-edit/rule.ts';
import incompleteReview from './incomplete-review/rule.ts';
import invalidFrontmatter from './invalid-frontmatter/rule.ts';
import invalidPolicy from './invalid-policy/rule.ts';
import invalidProposal from './invalid-proposal/rule.ts';
import missingSection from './missing-section/rule.ts';
import numberCollision from './number-collision/rule.ts';
import observabilityGap from './observability-gap/rule.ts';
import outsideAuthority from './outside-authority/rule.ts';
import outsideInitiative from './outside-initiative/rule.ts';
import proposalConflict from './proposal-conflict/rule.ts';
import proposalIncomplete from './proposal-incomplete/rule.ts';
import proposalOverlap from './proposal-overlap/rule.ts';
import proposalStale from './proposal-stale/rule.ts';
import quorum from './quorum/rule.ts';
import riskUnderstated from './risk-understated/rule.ts';
import sectionOrder from './section-order/rule.ts';
import snapshotGap from './snapshot-gap/rule.ts';
import structuralBatch from './structural-batch/rule.ts';
import unreadableFile from './unreadable-file/rule.ts';
import validationGap from './validation-gap/rule.ts';
import workBeforeApproval from './work-before-approval/rule.ts';

export const rules: readonly Rule[] = [
  missingSection,
  sectionOrder,
  authoritySprawl,
  contractGap,
  observabilityGap,
  validationGap,
  brokenRef,
  invalidFrontmatter,
  snapshotGap,
  invalidProposal,
  proposalIncomplete,
  brokenDependency,
  workBeforeApproval,
  proposalConflict,
  conflictingApproval,
  proposalOverlap,
  proposalStale,
  cannotArchive,
  riskUnderstated,
  codeConflict,
  numberCollision,
  directEdit,
  approvalRequired,
  structuralBatch,
  approvalGate,
  quorum,
  outsideAuthority,
  outsideInitiative,
  invalidPolicy,
  unreadableFile,
  incompleteReview,
];
