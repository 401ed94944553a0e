#include "table/entry/successors.h"

#include <math.h>

#include "table/core/talk_channels.h"
#include "table/entry/admission.h"
#include "table/entry/lobby.h"
#include "table/entry/newcomers.h"
#include "table/entry/nicks.h"
#include "table/letters/letters.h"
#include "table/letters/thread_parts.h"
#include "table/play/deadlines.h"
#include "table/play/pauses.h"
#include "table/play/phases.h"

/* A blind game master could otherwise give any seat's secrets to an address of their own. */
const struct message *seat_check_release(const struct table *table, const struct member *master,
					 const struct member *holder)
{
	if (table->row.stage != STAGE_RUNNING || !table_is_blind(table, master) ||
	    table->row.awaits_review || audience_has(seats_without_players(table), holder->seat))
		return NULL;
	return MESSAGE(table->arena, "refusal.blind-replace");
}

/* The new row has keys of its own, and the old one remembers who has known the seat's secrets. */
static struct member *succeed(struct table *table, struct member *holder, struct person *person,
			      const char *nick)
{
	struct member *newcomer = lobby_add_member(table, person, ROLE_PLAYER, nick);

	holder->standing = STANDING_LEFT;
	newcomer->seat = holder->seat;
	table_reseat(table);
	talk_channels_note_new_holder(table, holder->seat);
	newcomer->returned_at = table->transaction->now;
	return newcomer;
}

static void leave_time_for(struct table *table, const struct member *newcomer)
{
	struct game_clock *clock = &table->row.clock;
	instant_t fresh_deadline = clock_full_deadline(table);

	if (newcomer->person_id && !table_seems_ready(table, newcomer) &&
	    fresh_deadline > clock->deadline) {
		clock_set_deadline(table, fresh_deadline);
		clock->paused_at = clock->paused_at ? table->transaction->now : 0;
	}
}

/* The newcomer's first mail must come before any notice. */
static void introduce(struct table *table, struct member *newcomer)
{
	audience_add(&table->owes_turn_mail, newcomer->seat);
	clock_review_pause(table);
	newcomer->told_through = 0;
	member_recall_talk(table, newcomer);
	table_send_turn_mail_to(table, newcomer, true);
	table_send_notice(table, MESSAGE(table->arena, "subject.new-player"), NULL);
}

const struct message *seat_hand_over(struct table *table, struct member *holder,
				     struct person *person, const char *nick,
				     struct member **newcomer)
{
	const struct game_clock *clock = &table->row.clock;
	const struct message *wrong = person ? admission_as_player(table, person, holder) : NULL;

	if (!nick)
		nick = nick_suggest(table, person ? person->address : NULL);
	if (wrong || (wrong = room_for_successor(table, holder)) ||
	    (wrong = nick_check(table, nick, holder)))
		return wrong;
	lobby_send_farewell(table, holder, "subject.replaced", "notice.replaced");
	*newcomer = succeed(table, holder, person, nick);
	table_record_intervention(
		table, "replace",
		json_pack("{s:i, s:s, s:b}", "seat", holder->seat, "nick", nick, "bot", !person));
	table_drop_sheet(table, *newcomer);
	leave_time_for(table, *newcomer);
	if (table_is_anonymous(table))
		ANNOUNCE(table, AUDIENCE_ALL,
			 clock->deadline ? "anonymous.replaced" : "anonymous.replaced-untimed",
			 ARG_SEAT("seat", holder->seat), ARG_TIME("deadline", clock->deadline));
	else
		ANNOUNCE(table, AUDIENCE_ALL,
			 clock->deadline ? "event.replaced" : "event.replaced-untimed",
			 ARG_TEXT("holder", holder->nick), ARG_SEAT("seat", holder->seat),
			 ARG_TIME("deadline", clock->deadline));
	introduce(table, *newcomer);
	return NULL;
}

const struct message *seat_readdress(struct table *table, struct member *holder,
				     struct person *person, struct member **moved)
{
	const struct message *wrong = admission_as_player(table, person, holder);
	bool had_left = audience_has(seats_left(table), holder->seat);

	if (wrong || (wrong = room_for_successor(table, holder)))
		return wrong;
	lobby_send_farewell(table, holder, "subject.readdressed", "notice.readdressed");

	struct member *player = *moved = succeed(table, holder, person, holder->nick);

	ANNOUNCE(table, table_audience_of_entries(table), "event.readdressed",
		 player_argument(table, "nick", player));
	if (!player->seat) {
		player->ranking = holder->ranking;
		return NULL;
	}
	player->ready |= holder->ready && !had_left;
	player->sheet_written_at = holder->sheet_written_at;
	player->pool_used = holder->pool_used;
	player->away_used =
		holder->away_used - fmax(0, holder->away_until - table->transaction->now);
	player->pinned_key = holder->pinned_key;
	member_copy_counters(table->transaction->db, holder->id, player->id);
	table_record_intervention(table, "readdress", json_pack("{s:i}", "seat", player->seat));

	instant_t deadline = table->row.clock.deadline;

	leave_time_for(table, player);
	if (table->row.clock.deadline != deadline)
		ANNOUNCE(table, AUDIENCE_ALL, "event.time-to-return",
			 ARG_SEAT("seat", player->seat),
			 ARG_TIME("deadline", table->row.clock.deadline));
	introduce(table, player);
	return NULL;
}
