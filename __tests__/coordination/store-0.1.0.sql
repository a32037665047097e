-- A store as version 0.1.0 left it on SQLite, after two agents had claimed, voted, waited and spent.
CREATE TABLE governance_agents (
      repository text not null, name text not null, status text not null, "seenAt" bigint not null,
      "activeAt" bigint not null, run text not null, host text, primary key (repository, name));
INSERT INTO "governance_agents" VALUES('local','api','alive',1799074057048,1799074057048,'default',NULL);
INSERT INTO "governance_agents" VALUES('local','web','alive',1799074057269,1799074057269,'default',NULL);
CREATE TABLE governance_claims (
      repository text not null, "key" text not null, name text not null, kind text not null, agent text not null,
      since bigint not null, ttl bigint not null, anchor text not null, primary key (repository, "key"));
INSERT INTO "governance_claims" VALUES('local','/src/api','src/api','path','api',1799074055952,3600000,'/src/api/');
INSERT INTO "governance_claims" VALUES('local','task:42','task:42','task','api',1799074055952,3600000,'task:42/');
CREATE TABLE governance_events (
      repository text not null, id bigint not null, at bigint not null, type text not null, agent text,
      message text not null, data text not null, primary key (repository, id));
INSERT INTO "governance_events" VALUES('local',1,1799074055952,'agent.joined','api','api joined.','{}');
INSERT INTO "governance_events" VALUES('local',2,1799074055952,'claim.acquired','api','api claimed src/api and task:42.','{"resources":["src/api","task:42"]}');
INSERT INTO "governance_events" VALUES('local',3,1799074056216,'agent.joined','web','web joined.','{}');
INSERT INTO "governance_events" VALUES('local',4,1799074056216,'claim.acquired','web','web claimed docs/*.md.','{"resources":["docs/*.md"]}');
INSERT INTO "governance_events" VALUES('local',5,1799074056477,'claim.expired','web','web lost docs/*.md: the lease ran out.','{"resources":["docs/*.md"]}');
INSERT INTO "governance_events" VALUES('local',6,1799074056477,'vote.cast','api','api voted for deploy on 8dd5c73.','{"action":"deploy","commit":"8dd5c737e8e4116796b411c6a37c703408d411e8"}');
INSERT INTO "governance_events" VALUES('local',7,1799074056664,'gate.waiting','api','api waits for deploy on 8dd5c73, which needs a vote from the role lead (lead-1).','{"action":"deploy","commit":"8dd5c737e8e4116796b411c6a37c703408d411e8"}');
INSERT INTO "governance_events" VALUES('local',8,1799074056854,'spend.recorded','web','web spent 0.50 and 7 tokens.','{"run":"night","cost":"0.50","tokens":7}');
INSERT INTO "governance_events" VALUES('local',9,1799074057048,'claim.acquired','api','api claimed b.md.','{"resources":["b.md"]}');
INSERT INTO "governance_events" VALUES('local',10,1799074057269,'claim.expired','api','api lost b.md: the lease ran out.','{"resources":["b.md"]}');
INSERT INTO "governance_events" VALUES('local',11,1799074057269,'spend.recorded','web','web spent 4.25 and 1200 tokens.','{"run":"default","cost":"4.25","tokens":1200}');
INSERT INTO "governance_events" VALUES('local',12,1799074057269,'budget.warning','web','Run "default" has used 4.25 of 5.00 and 1200 tokens.','{"run":"default","cost":"4.25","maxCost":"5.00","tokens":1200,"maxTokens":null,"escalation":"pause"}');
INSERT INTO "governance_events" VALUES('local',13,1799074057269,'escalation.pause','web','Run "default" has used 4.25 of 5.00 and 1200 tokens. Work is paused until a person resumes it.','{"run":"default","cost":"4.25","maxCost":"5.00","tokens":1200,"maxTokens":null,"trigger":"on_budget_warn"}');
CREATE TABLE governance_migrations (version integer primary key);
INSERT INTO "governance_migrations" VALUES(1);
CREATE TABLE governance_notices (
      repository text not null, agent text not null, "key" text not null, name text not null, kind text not null,
      since bigint not null, ttl bigint not null, reason text not null, primary key (repository, agent, "key"));
INSERT INTO "governance_notices" VALUES('local','api','/b.md','b.md','file',1799074057048,1,'expired');
CREATE TABLE governance_repositories (name text primary key, "lastEvent" bigint not null, stop text);
INSERT INTO "governance_repositories" VALUES('local',13,'{"kind":"pause","reason":"Run \"default\" has used 4.25 of 5.00 and 1200 tokens.","since":1799074057269}');
CREATE TABLE governance_runs (
      repository text not null, name text not null, cost text not null, tokens bigint not null,
      announced text not null, primary key (repository, name));
INSERT INTO "governance_runs" VALUES('local','night','0.50',7,'ok');
INSERT INTO "governance_runs" VALUES('local','default','4.25',1200,'warning');
CREATE TABLE governance_votes (
      repository text not null, "action" text not null, "commit" text not null, agent text not null,
      via text not null, at bigint not null, primary key (repository, "action", "commit", agent));
INSERT INTO "governance_votes" VALUES('local','deploy','8dd5c737e8e4116796b411c6a37c703408d411e8','api','cli',1799074056477);
CREATE TABLE governance_waits (
      repository text not null, "action" text not null, agent text not null, "commit" text not null,
      since bigint not null, status text not null, primary key (repository, "action", agent));
INSERT INTO "governance_waits" VALUES('local','deploy','api','8dd5c737e8e4116796b411c6a37c703408d411e8',1799074056664,'waiting');
CREATE INDEX governance_claims_by_anchor on governance_claims (repository, anchor);
CREATE INDEX governance_claims_by_agent on governance_claims (repository, agent, ttl);
