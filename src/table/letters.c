#include "table/letters.h"

#include <inttypes.h>

#include "base/log.h"
#include "store/outbox.h"
#include "table/anchors.h"
#include "table/clocks.h"
#include "table/seats.h"

struct letter *letter_for(const struct table *table, const struct member *member,
			  enum letter_kind kind)
{
	struct letter *letter = NEW(table->arena, struct letter);

	letter->kind = kind;
	letter->zone = member->zone ? member->zone : facts_get(&table->settings, "zone");
	letter->language = facts_get(&table->settings, "language");
	letter->offers_unsubscribe = member->role == ROLE_WATCHER;
	letter->game = (struct letter_game){
		.name = table->row.name,
		.uid = table->row.uid,
		.kind = table->row.kind,
		.title = table->game->title,
		.seats = table->setup.seats,
		.options = options_public(table->arena, &table->setup.options),
		.nicks = table_nicks(table),
		.phase_id = table->row.phase_id,
		.deadline = table->row.clock.paused_at ? 0 : table->row.clock.deadline,
		.is_over = table->row.stage == STAGE_OVER,
		.viewer = table_viewer(table, member),
	};
	return letter;
}

static bool add_view(struct letter *letter, const struct table *table)
{
	if (!table->state)
		return false;
	letter->game.view =
		table->game->views->facts(table->arena, table_view(table, letter->game.viewer));
	return true;
}

void letter_add_sheet(struct letter *letter, const struct table *table)
{
	letter->shows_sheet = table->row.stage == STAGE_RUNNING && !table_is_in_turns(table) &&
			      viewer_is_seat(letter->game.viewer) && add_view(letter, table);
}

void letter_add_position(struct letter *letter, const struct table *table)
{
	letter->shows_position = add_view(letter, table);
}

/* Adds the events that the member has not been mailed, and counts them as told. */
static void letter_add_news(struct letter *letter, struct table *table, struct member *member)
{
	letter->news = table_news(table, member, member->told_through);
	member->told_through = table->row.event_count;
	member->digest_at = 0;
	table->changed = true;
}

const struct message *table_roll_call(const struct table *table)
{
	struct arena *arena = table->arena;
	struct strings nicks = table_nicks(table);

	if (table->row.stage == STAGE_OVER)
		return MESSAGE(arena, "roll.over");
	if (table->row.stage == STAGE_LOBBY)
		return MESSAGE(arena, nicks.count ? "roll.lobby" : "roll.empty",
			       ARG_NUMBER("n", nicks.count),
			       ARG_TEXT("nicks", strings_join(arena, nicks, ", ")),
			       ARG_NUMBER("min", table->game->min_seats),
			       ARG_NUMBER("max", table->game->max_seats));

	const struct message *awaited = MESSAGE(arena,
						table->pace.discreet   ? "roll.discreet"
						: table_awaited(table) ? "roll.awaited"
								       : "roll.ready",
						ARG_SEATS("seats", table_awaited_openly(table)));

	if (!seats_wanting_players(table))
		return awaited;
	return MESSAGE(
		arena, "roll.both", ARG_MESSAGE("one", awaited),
		ARG_MESSAGE("other", MESSAGE(arena, "roll.wanted",
					     ARG_SEATS("seats", seats_wanting_players(table)))));
}

void letter_send(struct table *table, const struct member *member, const struct letter *letter)
{
	if (member_reads_mail(member))
		outbox_add(table->visit->db, member->person_id, member->id,
			   letter_anchored(letter, table, member), false);
}

static bool may_write_to_stranger(struct visit *visit, const struct person *person)
{
	const struct limits *limits = &visit->service->limits;

	return outbox_count_to_strangers(visit->db, person->id) < limits->unverified_per_day &&
	       outbox_count_to_strangers(visit->db, 0) < limits->all_unverified_per_day;
}

/* Returns whether the hour's answers are used up, and says so to the reader once. */
static bool answers_are_used_up(struct visit *visit, const struct person *person, int64_t member_id,
				const struct letter *answer)
{
	int64_t limit = visit->service->limits.answers_per_hour;
	struct letter notice = {LETTER_LAST_ANSWER, answer->zone, answer->language,
				.game = answer->game};
	struct answers_given given = outbox_answers_this_hour(visit->db, person->id, member_id);

	if (given.has_last)
		return true;
	if (given.count < limit)
		return false;
	notice.game.view = (struct facts){0};
	notice.subject = MESSAGE(visit->arena, "subject.last-answer");
	PUSH(visit->arena, notice.headline,
	     MESSAGE(visit->arena, "limit.answers", ARG_NUMBER("n", limit)));
	outbox_add(visit->db, person->id, member_id, &notice, false);
	return true;
}

bool letter_send_limited(struct visit *visit, const struct person *person, int64_t member_id,
			 const struct letter *letter)
{
	/* Anyone can have us invite anyone, so an invitation is always to a stranger. */
	bool to_stranger = !person->verified || letter->kind == LETTER_INVITATION;

	if (to_stranger ? !may_write_to_stranger(visit, person)
			: answers_are_used_up(visit, person, member_id, letter)) {
		log_info("person %" PRId64 " has reached a limit on mail; none is sent",
			 person->id);
		return false;
	}
	outbox_add(visit->db, person->id, member_id, letter, to_stranger);
	return true;
}

static struct letter *turn_letter(struct table *table, struct member *member, enum letter_kind kind)
{
	struct arena *arena = table->arena;
	struct letter *letter = letter_for(table, member, kind);
	const struct message *pool = clock_pool_notice(table, member);

	letter_add_position(letter, table);
	letter_add_news(letter, table, member);
	if (member->ready || (table->game->views->amends_sheet && member->seat && table->state &&
			      table_sheet(table, member->seat).count))
		letter_add_sheet(letter, table);
	if (table->row.stage != STAGE_RUNNING) {
		if (!table->state || !table->game->rules->is_over(table->state))
			letter->subject = MESSAGE(arena, "subject.finished");
		return letter;
	}
	if (member->role == ROLE_MASTER)
		PUSH(arena, letter->footnotes, MESSAGE(arena, "master.hint"));
	if (member->role == ROLE_MASTER && seats_wanting_players(table))
		PUSH(arena, letter->paragraphs,
		     MESSAGE(arena, "roll.wanted",
			     ARG_SEATS("seats", seats_wanting_players(table))));
	if (pool)
		PUSH(arena, letter->paragraphs, pool);
	return letter;
}

void table_send_turn_mail_to(struct table *table, struct member *member, bool first)
{
	if (!member_reads_mail(member) || (member->away_until && table->row.stage == STAGE_RUNNING))
		return;

	bool catches_up = member->seat && (table->owes_turn_mail & AUDIENCE_OF(member->seat));
	struct letter *letter = turn_letter(table, member, LETTER_TURN);

	letter->teaches = first;
	letter->shows_whole_past = first || catches_up;
	table->owes_turn_mail &= ~AUDIENCE_OF(member->seat);
	letter_send(table, member, letter);
}

void table_send_turn_mail(struct table *table, bool first)
{
	FOR_EACH (member, table->members)
		table_send_turn_mail_to(table, *member, first);
}

/* One who has no turns to wait for gets the position once a period, if anything has happened. */
static bool follows_by_digest(const struct table *table, const struct member *member)
{
	return table_is_in_turns(table) && table->row.stage == STAGE_RUNNING &&
	       (!member->seat || (table->pace.out & AUDIENCE_OF(member->seat)));
}

void table_send_next_turn(struct table *table, audience_t also)
{
	instant_t later = table->visit->now + (double)option_seconds(&table->settings, "period");

	if (!table_is_in_turns(table) || table->row.stage != STAGE_RUNNING) {
		table_send_turn_mail(table, false);
		return;
	}
	FOR_EACH (each, table->members) {
		struct member *member = *each;

		if (member->seat && ((table->pace.awaited | also) & AUDIENCE_OF(member->seat)))
			table_send_turn_mail_to(table, member, false);
		else if (follows_by_digest(table, member) && member_reads_mail(member) &&
			 !member->away_until)
			member->digest_at = earlier(member->digest_at, later);
	}
}

/* One who is away, or just back, gets everything in a single turn mail. */
static bool takes_notices(const struct table *table, const struct member *member)
{
	return member_reads_mail(member) && !member->away_until &&
	       !(table->owes_turn_mail & AUDIENCE_OF(member->seat));
}

void table_send_reminders(struct table *table, const struct message *why)
{
	FOR_EACH (each, table->members) {
		struct member *player = *each;

		if (!player->seat || table_seems_ready(table, player) ||
		    !takes_notices(table, player) || player->abandoned)
			continue;

		struct letter *letter = turn_letter(table, player, LETTER_NOTICE);

		letter->subject = MESSAGE(table->arena, "subject.reminder");
		PUSH(table->arena, letter->paragraphs, why);
		letter_send(table, player, letter);
	}
}

static void send_news(struct table *table, struct member *member, enum letter_kind kind,
		      const struct message *subject)
{
	struct letter *letter = letter_for(table, member, kind);

	letter->subject = subject;
	PUSH(table->arena, letter->headline,
	     MESSAGE(table->arena, "headline.news", ARG_TEXT("name", table->row.name)));
	letter_add_news(letter, table, member);
	if (kind == LETTER_TALK)
		PUSH(table->arena, letter->footnotes, MESSAGE(table->arena, "talk.hint"));
	if (letter->news.count)
		letter_send(table, member, letter);
}

void table_send_notice(struct table *table, const struct message *subject,
		       const struct member *except)
{
	FOR_EACH (member, table->members)
		if (*member != except && takes_notices(table, *member))
			send_news(table, *member, LETTER_NOTICE, subject);
}

void table_tell_seats(struct table *table, audience_t seats, const struct message *subject)
{
	FOR_EACH (member, table->members)
		if ((*member)->seat && (seats & AUDIENCE_OF((*member)->seat)) &&
		    takes_notices(table, *member))
			send_news(table, *member, LETTER_NOTICE, subject);
}

void table_tell_masters(struct table *table, const struct message *subject)
{
	FOR_EACH (member, table->members)
		if ((*member)->role == ROLE_MASTER && member_reads_mail(*member))
			send_news(table, *member, LETTER_NOTICE, subject);
}

void table_send_digests(struct table *table, instant_t due_by)
{
	FOR_EACH (each, table->members) {
		struct member *member = *each;

		if (!member_reads_mail(member) || !member->digest_at || member->digest_at > due_by)
			continue;
		if (follows_by_digest(table, member))
			letter_send(table, member, turn_letter(table, member, LETTER_TURN));
		else
			send_news(table, member, LETTER_TALK,
				  MESSAGE(table->arena, "subject.talk"));
	}
}
