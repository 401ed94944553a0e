/* Whether a game's engine has a turn to run, and how that stands. workers/ runs it. */
#ifndef TURNPOST_TABLE_ENGINES_RUNS_H
#define TURNPOST_TABLE_ENGINES_RUNS_H

#include "model/letter.h"
#include "store/engines/engine_runs.h"
#include "table/core/table.h"

/* Its name, or NULL for a game that has none. */
const char *table_engine(const struct table *table);
/* Returns NULL, or says that these options of a game's name an engine that the service lacks. */
const struct message *engine_option_check(struct transaction *transaction, const struct game *game,
					  const struct facts *options);

/* Gives a turn that has closed its run, and takes it from one that is no longer closed. */
void engine_follow(struct table *table);
/* The closed turn's, or one with no id. */
struct run_row engine_present_run(const struct table *table);

/* Each returns NULL, or why not. */
MUST_CHECK const struct message *engine_rerun(struct table *table);
/* Before the run a draft would be lost to it, and a release would leave the state behind. */
const struct message *engine_bars_drafts(const struct table *table);
/* Ask once the table has the earlier state. */
const struct message *engine_bars_rollback(const struct table *table);

/* Says how the closed turn's run stands, if there is one, as far as this game master may know. */
void letter_add_engine_run(struct letter *letter, const struct table *table,
			   const struct member *master);

/* Mails this, with what went wrong and what the engine printed for those who are not blind. */
void engine_tell_masters(struct table *table, const struct message *subject,
			 const struct message *news, const struct message *cause,
			 const char *output);
void engine_tell_masters_of_run(struct table *table, const struct run_row *run);

#endif
