#include "table/entry/newcomers.h"

#include "store/games/reading.h"
#include "table/letters/letters.h"
#include "table/letters/terms.h"
#include "table/play/phases.h"
#include "table/talk/conversations.h"

static const struct message *room_for_player(const struct table *table)
{
	struct outline outline = table_outline(table);
	int room = terms_room(table->game, &outline);

	if (table_count_players(table) < room)
		return NULL;
	return MESSAGE(table->arena, table->state ? "lobby.full-for-now" : "lobby.full",
		       ARG_TEXT("name", table->row.name), ARG_NUMBER("n", room));
}

const struct message *room_for_new_seat(const struct table *table)
{
	if (!table_takes_players(table))
		return MESSAGE(table->arena, "lobby.started", ARG_TEXT("name", table->row.name));
	if (table->row.seats == LAST_SEAT)
		return MESSAGE(table->arena, "lobby.out-of-seats",
			       ARG_TEXT("name", table->row.name), ARG_NUMBER("last", LAST_SEAT));
	return room_for_player(table);
}

const struct message *room_for_successor(const struct table *table, const struct member *holder)
{
	return audience_has(seats_left(table), holder->seat) ? room_for_player(table) : NULL;
}

/* The table's earlier talk is there to be read, but is not new to anyone. */
static void pass_over_earlier_talk(const struct table *table, const struct member *player)
{
	struct listener listener = {table->row.id, player->id};

	reading_mark(table->transaction->db, &listener, TABLE_CONVERSATION, table->row.event_count);
}

void newcomer_seat(struct table *table, struct member *player, const struct person *person)
{
	player->seat = table->setup.seats = ++table->row.seats;
	table_reseat(table);
	table_record(table, "join",
		     json_pack("{s:i, s:s}", "seat", player->seat, "nick", player->nick));
	pass_over_earlier_talk(table, player);
	ANNOUNCE(table, AUDIENCE_ALL, "event.newcomer", ARG_SEAT("seat", player->seat));
	ANNOUNCE(table, AUDIENCE_MASTERS, "event.joined-from", ARG_TEXT("nick", player->nick),
		 ARG_TEXT("address", person->address));
	/* After a restore no mail goes yet, and this makes the one that follows a first mail. */
	if (table->row.awaits_review)
		player->told_through = 0;
	table_send_turn_mail_to(table, player, true);
}
