/* What the players are called, and who may know it. */
#include "table/core/table.h"

bool table_is_anonymous(const struct table *table)
{
	return table->row.stage != STAGE_OVER &&
	       settings_are_anonymous(table->arena, table->game, &table->settings);
}

bool table_hides_names(const struct table *table, const struct member *reader)
{
	if (!table_is_anonymous(table))
		return false;
	/* Any game master must know who is in the lobby, where nobody has a seat yet. */
	return !reader || reader->role != ROLE_MASTER ||
	       (table->row.seats && table_is_blind(table, reader));
}

struct strings table_nicks(const struct table *table, const struct member *reader)
{
	bool hides = table_hides_names(table, reader);

	if (table->row.seats && !hides)
		return table->nicks;

	struct members players = table_players(table);
	struct strings nicks = {0};

	FOR_EACH (player, players)
		PUSH(table->arena, nicks, hides ? "" : (*player)->nick);
	return nicks;
}

struct strings table_seat_names(const struct table *table)
{
	const struct game *game = table->game;

	if (!game || !game->seat_names)
		return (struct strings){0};
	return (struct strings){(const char **)game->seat_names,
				table->row.seats && table->row.seats < game->max_seats
					? table->row.seats
					: game->max_seats};
}

struct reader table_reader(const struct table *table, const struct member *member)
{
	return (struct reader){member->zone ? member->zone : facts_get(&table->settings, "zone"),
			       table_nicks(table, member), table->game->views->game_id,
			       .seat_names = table->row.seats ? table_seat_names(table)
							      : (struct strings){0}};
}

static const char *name_of_seat(const struct table *table, seat_t seat)
{
	struct strings names = table_seat_names(table);

	return names.items && seat && (size_t)seat <= names.count ? names.items[seat - 1] : NULL;
}

const struct message *player_byline(const struct table *table, const struct member *player,
				    const struct member *reader)
{
	return seat_byline(table->arena, player->seat, name_of_seat(table, player->seat),
			   player->seat && table_hides_names(table, reader) ? NULL : player->nick);
}

const char *player_label(const struct table *table, const struct member *player,
			 const struct member *reader)
{
	return message_words(table->arena, player_byline(table, player, reader), NULL);
}

struct argument player_argument(const struct table *table, const char *name,
				const struct member *player)
{
	if (!player->seat || !(table_is_anonymous(table) || name_of_seat(table, player->seat)))
		return ARG_TEXT(name, player->nick);
	return ARG_MESSAGE(name, player_byline(table, player, NULL));
}

audience_t table_audience_of_entries(const struct table *table)
{
	return table_is_anonymous(table) && !table->row.seats ? AUDIENCE_MASTERS : AUDIENCE_ALL;
}

const char *table_named_orders(const struct table *table, viewer_t viewer, struct strings orders)
{
	return view_mark_seats(table->arena, table->game->views, table_view(table, viewer),
			       table_nicks(table, NULL), strings_join(table->arena, orders, "; "));
}

struct vocabulary table_vocabulary(const struct table *table, const struct member *member)
{
	struct vocabulary vocabulary = {table->game->views, table_nicks(table, member),
					.seat_spellings = table->seat_spellings,
					.is_lobby = !table->row.seats};

	if (!member)
		return vocabulary;
	vocabulary.for_master =
		member->role == ROLE_MASTER && game_takes_masters_orders(table->game);
	if (table->state && member->seat) {
		vocabulary.view = table_view(table, member->seat);
		vocabulary.seat = member->seat;
	}
	if (table->state && vocabulary.views->names)
		vocabulary.names = view_names(
			table->arena, vocabulary.views,
			vocabulary.view ? vocabulary.view
					: table_view(table, table_viewer(table, member)));
	return vocabulary;
}
