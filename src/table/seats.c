#include "table/seats.h"

#include <math.h>

#include "store/outbox.h"
#include "table/clocks.h"
#include "table/letters.h"
#include "table/lobby.h"
#include "table/phases.h"

audience_t seats_absent(const struct table *table)
{
	audience_t seats = 0;

	FOR_EACH (member, table->members)
		if (member_is_absent(*member))
			seats |= AUDIENCE_OF((*member)->seat);
	return seats;
}

audience_t seats_for_bots(const struct table *table)
{
	audience_t seats = table_absence_is(table, "bot") ? seats_absent(table) : 0;

	FOR_EACH (member, table->members)
		if (!(*member)->person_id && (*member)->standing == STANDING_ACTIVE)
			seats |= AUDIENCE_OF((*member)->seat);
	return seats & table_awaited(table);
}

audience_t seats_wanting_players(const struct table *table)
{
	audience_t seats = 0;

	FOR_EACH (member, table->members)
		if (member_is_absent(*member) && !(*member)->away_until)
			seats |= AUDIENCE_OF((*member)->seat);
	return seats & ~table->pace.out;
}

/* As "3, 5"; "" for none. */
static const char *list_vacancies(const struct table *table)
{
	struct strings seats = {0};

	FOR_EACH_SEAT (seat, table->row.seats)
		if (seats_wanting_players(table) & AUDIENCE_OF(seat))
			PUSH(table->arena, seats, text_format(table->arena, "%d", seat));
	return strings_join(table->arena, seats, ", ");
}

struct game_entries games_with_room(struct visit *visit, int limit)
{
	struct game_entries candidates = games_wanting_players(visit->db, limit), open = {0};

	FOR_EACH (entry, candidates) {
		/* Only the rules know which of the absent are out of the game. */
		if (entry->stage == STAGE_RUNNING) {
			const struct table *table = table_peek(visit, entry->game_id);

			entry->vacant = table ? list_vacancies(table) : "";
		}
		if (entry->stage == STAGE_LOBBY || *entry->vacant)
			PUSH(visit->arena, open, *entry);
	}
	return open;
}

static void abandon(struct table *table, struct member *player)
{
	player->abandoned = true;
	table_record(table, "abandoned", json_pack("{s:i}", "seat", player->seat));
	table_announce(table, AUDIENCE_ALL,
		       MESSAGE(table->arena, "event.abandoned", ARG_SEAT("seat", player->seat),
			       ARG_NUMBER("n", player->misses)));
}

/* Without this a blind game master could rush a seat into abandonment, and take its secrets. */
static bool had_time(const struct table *table, const struct member *player)
{
	return !table->row.clock.deadline_is_chosen &&
	       2 * (table->visit->now - fmax(table->row.clock.opened_at, player->returned_at)) >=
		       table_period(table);
}

void seats_note_silence(struct table *table, bool by_master)
{
	audience_t wanting = seats_wanting_players(table);

	if (table->pace.discreet)
		return;
	FOR_EACH (each, table->members) {
		struct member *player = *each;

		if (!player->seat || !member_reads_mail(player) || player->ready ||
		    player->away_until || table_sheet(table, player->seat).count)
			continue;
		table_announce(
			table, AUDIENCE_OF(player->seat) | AUDIENCE_MASTERS,
			MESSAGE(table->arena, "event.silent", ARG_SEAT("seat", player->seat)));
		if (!by_master && had_time(table, player) && !player->abandoned &&
		    ++player->misses >= option_number(&table->settings, "misses", INT64_MAX))
			abandon(table, player);
	}
	if (seats_wanting_players(table) != wanting)
		table_tell_masters(table, MESSAGE(table->arena, "subject.abandoned"));
}

/* The allowance is charged when the player leaves, and what they do not use comes back. */
static void refund_absence(struct table *table, struct member *player)
{
	if (player->away_until)
		player->away_used -= fmax(0, player->away_until - table->visit->now);
	player->away_until = 0;
}

const struct message *seat_go_away(struct table *table, struct member *player, int64_t days)
{
	refund_absence(table, player);

	double left =
		(double)(option_number(&table->settings, "away", 0) * DAY) - player->away_used;

	/* An hour's slack, so that going and coming back at once costs no whole day. */
	if ((double)(days * DAY) > left + HOUR)
		return MESSAGE(table->arena, "refusal.allowance",
			       ARG_NUMBER("n", fmax(0, left + HOUR) / DAY));
	player->away_until = table->visit->now + (double)(days * DAY);
	player->away_used += (double)(days * DAY);
	player->holding = player->abandoned = false;
	player->digest_at = 0;
	table_record(table, "away",
		     json_pack("{s:i, s:I}", "seat", player->seat, "until",
			       (json_int_t)player->away_until));
	table_announce(table, AUDIENCE_ALL,
		       MESSAGE(table->arena, "event.away", ARG_SEAT("seat", player->seat),
			       ARG_TIME("until", player->away_until)));
	return NULL;
}

void seat_return(struct table *table, struct member *player)
{
	bool was_away = player->away_until;

	player->misses = 0;
	table->changed = true;
	if (!member_is_absent(player))
		return;
	refund_absence(table, player);
	player->abandoned = false;
	player->returned_at = table->visit->now;
	table_record(table, "back", json_pack("{s:i}", "seat", player->seat));
	table_announce(table, AUDIENCE_ALL,
		       MESSAGE(table->arena, "event.back", ARG_SEAT("seat", player->seat)));
	if (was_away)
		table->owes_turn_mail |= AUDIENCE_OF(player->seat);
}

/* The catch-up mail is their turn mail, so they have half a period after it. */
static void leave_time_for(struct table *table, const struct member *player)
{
	double half = table_period(table) / 2;
	instant_t deadline = clock_next_slot(table, table->visit->now + half);

	if (table_seems_ready(table, player) || table->row.clock.paused_at ||
	    !table->row.clock.deadline || table->row.clock.deadline >= table->visit->now + half)
		return;
	clock_set_deadline(table, deadline);
	table_record(table, "deadline", json_pack("{s:I}", "to", (json_int_t)deadline));
	table_announce(table, AUDIENCE_ALL,
		       MESSAGE(table->arena, "event.time-to-return", ARG_SEAT("seat", player->seat),
			       ARG_TIME("deadline", deadline)));
}

void seats_welcome_back(struct table *table, instant_t by)
{
	FOR_EACH (member, table->members) {
		if (member_reads_mail(*member) && (*member)->away_until &&
		    (*member)->away_until <= by) {
			seat_return(table, *member);
			leave_time_for(table, *member);
		}
	}
	clock_review_pause(table);
}

/* Whoever has held another seat, or has looked on as a master, knows too much. */
static bool knows_too_much(const struct table *table, seat_t seat, const struct person *person)
{
	FOR_EACH (each, table->members) {
		const struct member *member = *each;

		if ((member->role == ROLE_MASTER || (member->seat && member->seat != seat)) &&
		    (member->person_id == person->id ||
		     alias_exists(table->visit->db, member->person_id, person->address)))
			return true;
	}
	return false;
}

static void dismiss(struct table *table, struct member *holder)
{
	struct member outsider = {.zone = holder->zone};
	struct letter *letter = letter_for(table, &outsider, LETTER_NOTICE);

	letter->subject = MESSAGE(table->arena, "subject.replaced");
	PUSH(table->arena, letter->headline,
	     MESSAGE(table->arena, "notice.replaced", ARG_TEXT("name", table->row.name)));
	if (member_reads_mail(holder))
		outbox_add(table->visit->db, holder->person_id, 0, letter, false);
	holder->standing = STANDING_LEFT;
}

const struct message *seat_hand_over(struct table *table, seat_t seat, struct person *person,
				     const char *nick)
{
	struct arena *arena = table->arena;
	struct member *holder = table_seat(table, seat), *newcomer;

	if (person && person->stopped)
		return MESSAGE(arena, "refusal.stopped", ARG_TEXT("address", person->address));
	if (person && knows_too_much(table, seat, person))
		return MESSAGE(arena, "refusal.knows-too-much",
			       ARG_TEXT("address", person->address));

	const struct message *wrong = lobby_add_successor(table, holder, person, nick, &newcomer);

	if (wrong)
		return wrong;
	dismiss(table, holder);
	newcomer->seat = seat;
	newcomer->returned_at = table->visit->now;
	table_record_intervention(
		table, "replace",
		json_pack("{s:i, s:s, s:b}", "seat", seat, "nick", newcomer->nick, "bot", !person));
	table_drop_sheet(table, newcomer);

	instant_t fresh_deadline = clock_full_deadline(table);

	if (person && !newcomer->ready && fresh_deadline > table->row.clock.deadline) {
		clock_set_deadline(table, fresh_deadline);
		table->row.clock.paused_at = table->row.clock.paused_at ? table->visit->now : 0;
	}
	table_announce(
		table, AUDIENCE_ALL,
		MESSAGE(arena,
			table->row.clock.deadline ? "event.replaced" : "event.replaced-untimed",
			ARG_TEXT("holder", holder->nick), ARG_SEAT("seat", seat),
			ARG_TIME("deadline", table->row.clock.deadline)));
	/* The newcomer's first mail must come before any notice. */
	table->owes_turn_mail |= AUDIENCE_OF(seat);
	clock_review_pause(table);
	newcomer->told_through = 0;
	table_send_turn_mail_to(table, newcomer, true);
	table_send_notice(table, MESSAGE(arena, "subject.new-player"), NULL);
	return NULL;
}
