#include "cli/demo/demo_game.h"

#include <sys/stat.h>

#include "base/assets.h"
#include "base/file.h"
#include "base/file_logged.h"
#include "base/log.h"
#include "cli/arguments.h"
#include "games/api/adjudication.h"
#include "table/entry/lobby.h"
#include "table/play/commit.h"
#include "table/play/phases.h"

/* Nothing waits but for the player. */
#define DEMO_OPTIONS "settle=0 digest=0 period=7d"

/* The player and the game master. */
#define DEMO_PEOPLE 2

#define DEMO_ENGINE "goldrush"

bool demo_install_engine(struct service_dir *service_dir)
{
	struct arena *arena = service_dir->arena;
	struct engines *engines = &service_dir->service.engines;
	const struct asset *script = asset_find("contrib/engines/goldrush/goldrush");
	const char *folder = text_format(arena, "%s/demo-engine", engines->service_folder);
	const char *path = text_format(arena, "%s/" DEMO_ENGINE, folder);

	engines->programs = (struct facts){0};
	facts_add(arena, &engines->programs, DEMO_ENGINE, path);
	if (!make_private_folder(folder))
		return false;
	if (file_write(path, script->bytes, script->size, S_IRWXU))
		return true;
	log_error("cannot write %s: %m", path);
	return false;
}

bool demo_enrol(const struct service_dir *service_dir, struct demo *demo)
{
	struct transaction *transaction = transaction_begin(&service_dir->service);
	struct person *player = person_enrol(transaction->db, DEMO_PLAYER);
	struct person *master = person_enrol(transaction->db, DEMO_MAILBOX);

	person_verify(transaction->db, player);
	person_verify(transaction->db, master);
	demo->person_id = player->id;
	demo->master_id = master->id;

	/* Here their queued mail would go to the Maildir, and never reach them. */
	bool has_others = people_count_verified(transaction->db) > DEMO_PEOPLE;
	bool enrolled = !has_others && transaction_commit(transaction);

	if (has_others)
		log_error("%s holds a real service: give the demo a folder of its own",
			  service_dir->folder);
	transaction_end(transaction);
	return enrolled;
}

static const char *free_name(struct transaction *transaction)
{
	const char *name = "demo";

	for (int number = 2; game_named(transaction->db, name); number++)
		name = text_format(transaction->arena, "demo-%d", number);
	return name;
}

static const struct message *set_up(struct transaction *transaction, const struct game *game,
				    const char *name)
{
	struct table *table;
	struct member *member;
	const char *options = game->views->is_adjudicated ? DEMO_OPTIONS " " ENGINE_OPTION
									 "=" DEMO_ENGINE
							  : DEMO_OPTIONS;
	const struct message *wrong =
		lobby_create(transaction, game->id, name, text_words(transaction->arena, options),
			     person_enrol(transaction->db, DEMO_MAILBOX), &table);

	if (!wrong)
		wrong = lobby_join(table, person_enrol(transaction->db, DEMO_PLAYER), "guest",
				   &member);
	for (int seats = 1; !wrong && seats < game->demo_seats; seats++)
		wrong = lobby_add_bot(table, &member);
	return wrong ? wrong : table_start(table);
}

const char *demo_start_game(const struct demo *demo, struct arena *arena)
{
	const struct demo_context *context = demo->context;
	struct transaction *transaction = transaction_begin(&context->service_dir->service);
	const char *name = text_copy(arena, free_name(transaction));
	const struct message *wrong = set_up(transaction, context->game, name);
	bool started = !wrong && transaction_commit(transaction);

	if (wrong && !db_failed(transaction->db))
		fail_with(transaction->arena, wrong);
	transaction_end(transaction);
	return started ? name : NULL;
}

const char *demo_resume_game(const struct demo *demo, struct arena *arena)
{
	const struct demo_context *context = demo->context;
	struct transaction *transaction = transaction_begin_reading(&context->service_dir->service);
	struct game_entries entries = games_of_person(transaction->db, demo->person_id);
	const char *name = NULL;

	FOR_EACH (entry, entries)
		if (entry->stage == STAGE_RUNNING && text_equal(entry->kind, context->game->id))
			name = text_copy(arena, entry->name);
	transaction_end(transaction);
	return name ? name : demo_start_game(demo, arena);
}
