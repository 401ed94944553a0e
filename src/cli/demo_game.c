#include "cli/demo_game.h"

#include "base/log.h"
#include "table/lobby.h"
#include "table/phases.h"

/* Nothing waits but for the player. */
#define DEMO_OPTIONS "settle=0 digest=0 period=7d"

/* The player and the game master. */
#define DEMO_PEOPLE 2

bool demo_enrol(const struct home *home, struct demo *demo)
{
	struct visit *visit = visit_begin(&home->service);
	struct person *player = person_enrol(visit->db, DEMO_PLAYER);
	struct person *master = person_enrol(visit->db, DEMO_MAILBOX);

	person_verify(visit->db, player);
	person_verify(visit->db, master);
	demo->person_id = player->id;
	demo->master_id = master->id;

	/* Here their queued mail would go to the Maildir, and never reach them. */
	bool has_others = people_count_verified(visit->db) > DEMO_PEOPLE;
	bool enrolled = !has_others && visit_commit(visit);

	if (has_others)
		log_error("%s holds a real service: give the demo a folder of its own",
			  home->folder);
	visit_end(visit);
	return enrolled;
}

static const char *free_name(struct visit *visit)
{
	const char *name = "demo";

	for (int number = 2; game_named(visit->db, name); number++)
		name = text_format(visit->arena, "demo-%d", number);
	return name;
}

static const struct message *set_up(struct visit *visit, const struct game *game, const char *name)
{
	struct table *table;
	struct member *member;
	const struct message *wrong =
		lobby_create(visit, game->id, name, text_words(visit->arena, DEMO_OPTIONS),
			     person_enrol(visit->db, DEMO_MAILBOX), &table);

	if (!wrong)
		wrong = lobby_join(table, person_enrol(visit->db, DEMO_PLAYER), "guest", &member);
	for (int seats = 1; !wrong && seats < game->demo_seats; seats++)
		wrong = lobby_add_bot(table, &member);
	return wrong ? wrong : table_start(table);
}

const char *demo_start_game(const struct demo *demo, struct arena *arena)
{
	const struct demo_context *context = demo->context;
	struct visit *visit = visit_begin(&context->home->service);
	const char *name = text_copy(arena, free_name(visit));
	const struct message *wrong = set_up(visit, context->game, name);
	bool started = !wrong && visit_commit(visit);

	if (wrong && !db_failed(visit->db))
		fail_with(visit->arena, wrong);
	visit_end(visit);
	return started ? name : NULL;
}

const char *demo_resume_game(const struct demo *demo, struct arena *arena)
{
	const struct demo_context *context = demo->context;
	struct visit *visit = visit_begin_reading(&context->home->service);
	struct game_entries entries = games_of_person(visit->db, demo->person_id);
	const char *name = NULL;

	FOR_EACH (entry, entries)
		if (entry->stage == STAGE_RUNNING && text_equal(entry->kind, context->game->id))
			name = text_copy(arena, entry->name);
	visit_end(visit);
	return name ? name : demo_start_game(demo, arena);
}
