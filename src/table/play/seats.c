#include "table/play/seats.h"

#include "proof/seating.h"
#include "store/games/conversations.h"

void seats_deal(struct table *table, struct members players)
{
	struct ranking *rankings = NEW_ARRAY(table->arena, struct ranking, players.count);
	bool is_drawn = option_is(&table->settings, "seating", "drawn"), has_lists = false;

	for (size_t i = 0; i < players.count; i++) {
		rankings[i] = ranking_read(table->arena, players.items[i]->ranking);
		has_lists |= rankings[i].count > 0;
	}

	struct chance chance = {table->row.seed, table->row.phase_id};
	const seat_t *seats = seating_deal(table->arena, &chance, rankings, players.count);

	for (size_t i = 0; i < players.count; i++)
		players.items[i]->seat = is_drawn ? seats[i] : (seat_t)i + 1;
	table->row.seats = table->setup.seats = (int)players.count;
	table_index_seats(table);
	if (has_lists && !is_drawn)
		ANNOUNCE(table, AUDIENCE_ALL, "prefer.not-used");
	/* What was written under a nickname must not now be shown as a seat's. */
	if (table_is_anonymous(table))
		posts_forget_speakers(table->transaction->db, table->row.id);
}

struct messages ranking_in_words(const struct table *table, const char *ranking)
{
	struct ranking seats = ranking_read(table->arena, ranking);
	struct messages names = {0};

	FOR_EACH (seat, seats)
		if (table->game->seat_names && *seat <= table->game->max_seats)
			PUSH_MESSAGE(table->arena, names, table->game->seat_names[*seat - 1]);
	return names;
}

void seats_reveal(struct table *table)
{
	bool was_anonymous = settings_are_anonymous(table->arena, table->game, &table->settings);
	struct strings names = table_seat_names(table);

	FOR_EACH_SEAT (seat, table->row.seats) {
		struct strings holders = {0};
		const struct member *first = NULL;

		FOR_EACH (member, table->members) {
			if ((*member)->seat != seat || strings_contain(holders, (*member)->nick))
				continue;
			first = first ? first : *member;
			PUSH(table->arena, holders, (*member)->nick);
		}
		if (was_anonymous)
			ANNOUNCE(table, AUDIENCE_ALL, "anonymous.revealed",
				 ARG_MESSAGE("name", seat_byline(table->arena, seat,
								 (size_t)seat <= names.count
									 ? names.items[seat - 1]
									 : NULL,
								 NULL)),
				 ARG_TEXT("nicks", strings_join(table->arena, holders, " → ")));
		if (first && first->ranking)
			ANNOUNCE(table, AUDIENCE_ALL, "prefer.revealed",
				 player_argument(table, "nick", first),
				 ARG_LIST("seats", ranking_in_words(table, first->ranking)));
	}
}
