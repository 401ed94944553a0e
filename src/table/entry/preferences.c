#include "table/entry/preferences.h"

#include "table/parse/talk/ranking_line.h"
#include "table/play/seats.h"

#define SEATS_IN_EXAMPLE 2

const struct message *preferences_closed(const struct table *table)
{
	const char *why = table->row.stage != STAGE_LOBBY                    ? "prefer.dealt"
			  : !table->game->seat_names                         ? "prefer.no-names"
			  : !option_is(&table->settings, "seating", "drawn") ? "prefer.listed"
									     : NULL;

	return why ? MESSAGE(table->arena, why) : NULL;
}

static const struct message *how_to_rank(const struct table *table)
{
	struct arena *arena = table->arena;
	struct strings ids = table_seat_names(table);
	struct messages names = {0}, example = {0};

	FOR_EACH (id, ids)
		PUSH_MESSAGE(arena, names, *id);
	for (size_t i = names.count; i-- && example.count < SEATS_IN_EXAMPLE;)
		PUSH(arena, example, names.items[i]);
	return MESSAGE(arena, "prefer.how", ARG_LIST("seats", names), ARG_LIST("example", example));
}

const struct message *preferences_set(struct table *table, struct member *player, const char *typed)
{
	struct ranking ranking;
	const struct message *wrong = preferences_closed(table);

	if (wrong)
		return wrong;
	if ((wrong = ranking_parse(table->arena, table->seat_spellings, typed, &ranking)))
		return MESSAGE(table->arena, "roll.both", ARG_MESSAGE("one", wrong),
			       ARG_MESSAGE("other", how_to_rank(table)));
	player->ranking = ranking_write(table->arena, ranking);
	table->changed = true;
	return NULL;
}

const struct message *preferences_notice(const struct table *table, const struct member *player)
{
	if (preferences_closed(table) || (player && player->role != ROLE_PLAYER))
		return NULL;
	if (!player || !player->ranking)
		return how_to_rank(table);
	return MESSAGE(table->arena, "prefer.yours",
		       ARG_LIST("seats", ranking_in_words(table, player->ranking)));
}
