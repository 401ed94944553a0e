#include "table/letters/letters.h"

#include "table/core/pools.h"
#include "table/core/reading.h"
#include "table/documents/letter_parts.h"
#include "table/letters/brevity.h"
#include "table/letters/queueing.h"
#include "table/letters/terms.h"
#include "table/letters/thread_parts.h"

static const char *talk_primer(const struct table *table)
{
	if (table_press(table) < PRESS_PRIVATE)
		return table_press(table) == PRESS_OFF ? "primer.talk-off" : "primer.talk-public";
	return table->game->seat_names || table_is_anonymous(table) ? "primer.talk-by-seat" : NULL;
}

struct letter *letter_for(const struct table *table, const struct member *member,
			  enum letter_kind kind)
{
	struct letter *letter = NEW(table->arena, struct letter);
	struct reader reader = table_reader(table, member);

	letter->kind = kind;
	letter->zone = reader.zone;
	letter->language = facts_get(&table->settings, "language");
	letter->offers_unsubscribe = member->role == ROLE_WATCHER;
	letter->talk_primer = talk_primer(table);
	letter->game = (struct letter_game){
		.name = table->row.name,
		.uid = table->row.uid,
		.kind = table->row.kind,
		.words = table->game->views->game_id,
		.title = table->game->title,
		.rules_version = table->setup.rules_version,
		.seats = table->setup.seats,
		.options = options_public(table->arena, &table->setup.options),
		.nicks = reader.nicks,
		.seat_names = reader.seat_names,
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
	letter->game.view = table->game->views->facts(
		table->arena, letter->shows_whole_past
				      ? table_whole_view(table, letter->game.viewer)
				      : table_view(table, letter->game.viewer));
	return true;
}

void letter_add_sheet(struct letter *letter, const struct table *table)
{
	letter->shows_sheet = table->row.stage == STAGE_RUNNING && !table_is_in_turns(table) &&
			      viewer_is_seat(letter->game.viewer) && add_view(letter, table);
	if (!letter->shows_sheet || !table_is_adjudicated(table))
		return;
	letter->shows_sheet = audience_has(table->phase_info.awaited, letter->game.viewer);
	if (letter->shows_sheet)
		letter_add_standing_sheet(letter, table);
}

void letter_add_position(struct letter *letter, const struct table *table)
{
	letter->shows_position = add_view(letter, table);
}

void letter_add_master_seat(struct letter *letter, const struct table *table)
{
	const struct member *master = table_playing_master(table);

	if (master && table_is_anonymous(table)) {
		PUSH_MESSAGE(table->arena, letter->paragraphs, "anonymous.master-plays");
		return;
	}
	FOR_EACH (player, table->members)
		if (master && (*player)->person_id == master->person_id &&
		    (*player)->role == ROLE_PLAYER && (*player)->standing != STANDING_LEFT &&
		    table->row.stage != STAGE_OVER)
			PUSH_MESSAGE(table->arena, letter->paragraphs, "notice.master-plays",
				     player_argument(table, "nick", *player));
}

void letter_add_terms_of_talk(struct letter *letter, const struct table *table)
{
	const struct message *terms = terms_talk(table->arena, table->game, &table->settings);

	if (terms && table->row.stage != STAGE_OVER)
		PUSH(table->arena, letter->paragraphs, terms);
}

void letter_add_notices(struct letter *letter, const struct table *table,
			const struct member *member)
{
	struct arena *arena = table->arena;
	const struct game_views *views = table->game->views;

	letter_add_master_seat(letter, table);
	if (table->row.stage != STAGE_RUNNING || !views->ballot_secrecy || table->row.awaits_review)
		return;

	struct ballot_secrecy secrecy =
		views->ballot_secrecy(table_view(table, table_viewer(table, member)));
	bool hides_from_master =
		table_playing_master(table) || option_is(&table->settings, "blind", "on");

	if (secrecy.is_open)
		PUSH_MESSAGE(
			arena, letter->paragraphs, "roll.both",
			ARG_MESSAGE("one", MESSAGE(arena, hides_from_master ? "notice.votes-unseen"
									    : "notice.votes-seen")),
			ARG_MESSAGE("other",
				    MESSAGE(arena, secrecy.is_for_good ? "notice.votes-kept"
								       : "notice.votes-shown")));
}

/* Adds the events that the member has not been mailed, and counts them as told. */
static void letter_add_news(struct letter *letter, struct table *table, struct member *member)
{
	letter->news =
		news_in_brief(table, member->seat, table_news(table, member, member->told_through));
	member->told_through = table->row.event_count;
	member->digest_at = 0;
	table->changed = true;
}

static const struct message *lobby_roll_call(const struct table *table)
{
	struct arena *arena = table->arena;
	struct strings nicks = table_nicks(table, NULL);
	struct outline outline = table_outline(table);

	if (nicks.count && table_is_anonymous(table))
		return MESSAGE(arena, "anonymous.joined", ARG_NUMBER("n", nicks.count),
			       ARG_MESSAGE("size", terms_size(arena, &outline)));
	return MESSAGE(arena, nicks.count ? "roll.joined" : "roll.nobody",
		       ARG_NUMBER("n", nicks.count), nicks_in_brief(arena, nicks),
		       ARG_MESSAGE("size", terms_size(arena, &outline)));
}

static const struct message *brief_roll_call(const struct table *table)
{
	struct arena *arena = table->arena;

	if (table->row.stage == STAGE_OVER)
		return MESSAGE(arena, "roll.over");
	if (table->row.stage == STAGE_LOBBY)
		return lobby_roll_call(table);

	if (table->row.clock.is_halted)
		return MESSAGE(arena, "failure.game-waits");
	if (table_is_adjudicated(table) && turn_is_closed(table))
		return MESSAGE(arena, "reports.awaited");

	const struct message *awaited =
		MESSAGE(arena,
			table->phase_info.discreet                ? "roll.discreet"
			: audience_is_empty(table_awaited(table)) ? "roll.ready"
								  : "roll.awaited",
			seats_in_brief(arena, table_awaited_openly(table)));

	if (audience_is_empty(seats_wanting_players(table)))
		return awaited;
	return MESSAGE(
		arena, "roll.both", ARG_MESSAGE("one", awaited),
		ARG_MESSAGE("other", MESSAGE(arena, "roll.wanted",
					     seats_in_brief(arena, seats_wanting_players(table)))));
}

const struct message *table_roll_call(const struct table *table)
{
	const struct message *roll = brief_roll_call(table);

	if (!table_is_crowded(table))
		return roll;
	return MESSAGE(table->arena, "roll.both", ARG_MESSAGE("one", roll),
		       ARG_MESSAGE("other", MESSAGE(table->arena, "summary.see-roster")));
}

static struct letter *turn_letter(struct table *table, struct member *member, enum letter_kind kind,
				  bool shows_whole_past)
{
	struct arena *arena = table->arena;
	struct letter *letter = letter_for(table, member, kind);
	const struct message *pool = clock_pool_notice(table, member);

	letter->shows_whole_past = shows_whole_past;
	letter_add_position(letter, table);
	letter_add_news(letter, table, member);
	if (kind == LETTER_TURN)
		letter_add_waiting_talk(letter, table, member);
	if (member->ready || table_has_part_of_sheet(table, member) ||
	    (table->game->views->amends_sheet && member->seat && table->state &&
	     table_sheet(table, member->seat).count))
		letter_add_sheet(letter, table);
	if (table->row.stage != STAGE_RUNNING) {
		if (!table->state || !table->game->rules->is_over(table->state))
			letter->subject = MESSAGE(arena, "subject.finished");
		return letter;
	}
	letter_add_notices(letter, table, member);
	if (member->role == ROLE_MASTER && !(table_is_adjudicated(table) && turn_is_closed(table)))
		PUSH_MESSAGE(arena, letter->footnotes, "master.hint");
	if (member->role == ROLE_MASTER && !audience_is_empty(seats_wanting_players(table)))
		PUSH_MESSAGE(arena, letter->paragraphs, "roll.wanted",
			     seats_in_brief(arena, seats_wanting_players(table)));
	if (pool)
		PUSH(arena, letter->paragraphs, pool);
	return letter;
}

void table_send_turn_mail_to(struct table *table, struct member *member, bool first)
{
	if (!member_reads_mail(member) || table->row.awaits_review ||
	    (member->away_until && table->row.stage == STAGE_RUNNING))
		return;

	bool catches_up = member->seat && audience_has(table->owes_turn_mail, member->seat);
	/* The last mail makes up for what the state has left behind. */
	bool sums_up = table->row.stage == STAGE_OVER && table->game->rules->recall;
	/* There can be hundreds, each with several queries, whose memory would pile up. */
	bool is_one_of_many = table_is_adjudicated(table) && turn_is_open(table);

	if (is_one_of_many)
		table_begin_scratch(table);

	struct letter *letter =
		turn_letter(table, member, LETTER_TURN, first || catches_up || sums_up);
	/* One who saw this phase before leaving could ask for it again and again. */
	bool is_repeat = catches_up && member->away_since >= table->row.clock.opened_at &&
			 member->returned_at == table->transaction->now;
	/* Only now, since the table keeps the news that it has read. */
	struct arena *lasting = is_one_of_many ? db_begin_scratch(table->transaction->db) : NULL;

	if (table_is_adjudicated(table))
		letter_add_turn_documents(letter, table, member, catches_up);
	if (first && table->row.stage == STAGE_RUNNING)
		letter_add_terms_of_talk(letter, table);
	letter->teaches = first;
	audience_remove(&table->owes_turn_mail, member->seat);
	letter_send(table, member, letter, is_repeat ? NEED_EXTRA : NEED_TURN);
	if (is_one_of_many) {
		db_end_scratch(table->transaction->db, lasting);
		table_end_scratch(table);
	}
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
	       (!member->seat || audience_has(table->phase_info.out, member->seat));
}

void table_send_next_turn(struct table *table, audience_t also)
{
	instant_t later = table->transaction->now + table_seconds(table, "period");

	/* The players' next mail is the one with their reports. */
	if (table_is_adjudicated(table) && turn_is_closed(table)) {
		FOR_EACH (member, table->members)
			if ((*member)->role == ROLE_MASTER &&
			    !facts_get(&table->setup.options, ENGINE_OPTION))
				table_send_turn_mail_to(table, *member, false);
		return;
	}
	if (!table_is_in_turns(table) || table->row.stage != STAGE_RUNNING) {
		table_send_turn_mail(table, false);
		return;
	}
	FOR_EACH (each, table->members) {
		struct member *member = *each;

		if (member->seat &&
		    audience_has(audience_union(table->phase_info.awaited, also), member->seat))
			table_send_turn_mail_to(table, member, false);
		else if (follows_by_digest(table, member) && member_reads_mail(member) &&
			 !member->away_until)
			member->digest_at = earlier(member->digest_at, later);
	}
}

/* One who is away or just back, as all are after a restore, gets everything in one turn mail. */
static bool takes_notices(const struct table *table, const struct member *member)
{
	return member_reads_mail(member) && !member->away_until && !table->row.awaits_review &&
	       !table->fault && !audience_has(table->owes_turn_mail, member->seat);
}

audience_t table_send_reminders(struct table *table, const struct message *why, enum need need)
{
	audience_t reminded = {0};

	FOR_EACH (each, table->members) {
		struct member *player = *each;

		if (!player->seat || table_seems_ready(table, player) ||
		    !takes_notices(table, player) || player->abandoned)
			continue;

		struct letter *letter = turn_letter(table, player, LETTER_NOTICE, false);

		letter->subject = MESSAGE(table->arena, "subject.reminder");
		PUSH(table->arena, letter->paragraphs,
		     table_has_part_of_sheet(table, player)
			     ? MESSAGE(table->arena, "unfinished.reminder")
			     : why);
		letter_send(table, player, letter, need);
		audience_add(&reminded, player->seat);
	}
	return reminded;
}

static void send_news(struct table *table, struct member *member, enum letter_kind kind,
		      const struct message *subject)
{
	struct letter *letter = letter_for(table, member, kind);

	letter->subject = subject;
	PUSH_MESSAGE(table->arena, letter->headline, "headline.news",
		     ARG_TEXT("name", table->row.name));
	letter_add_news(letter, table, member);
	if (letter->news.count)
		letter_send(table, member, letter, NEED_EXTRA);
}

void table_send_notice(struct table *table, const struct message *subject,
		       const struct member *except)
{
	FOR_EACH (member, table->members) {
		/* The notice may be of another deadline, or another time for gathering. */
		member_threads_replan(table, *member);
		if (*member != except && takes_notices(table, *member))
			send_news(table, *member, LETTER_NOTICE, subject);
	}
}

void table_tell_seats(struct table *table, audience_t seats, const struct message *subject)
{
	FOR_EACH (member, table->members)
		if ((*member)->seat && audience_has(seats, (*member)->seat) &&
		    takes_notices(table, *member))
			send_news(table, *member, LETTER_NOTICE, subject);
}

void table_tell_masters(struct table *table, const struct message *subject)
{
	FOR_EACH (member, table->members)
		if ((*member)->role == ROLE_MASTER && takes_notices(table, *member))
			send_news(table, *member, LETTER_NOTICE, subject);
}

void table_tell_masters_of_player(struct table *table, const struct message *subject)
{
	if (table_is_crowded(table))
		table_call_digest(table, NULL, AUDIENCE_MASTERS);
	else
		table_tell_masters(table, subject);
}

void table_send_digests(struct table *table, instant_t due_by)
{
	FOR_EACH (each, table->members) {
		struct member *member = *each;

		if (!member_reads_mail(member) || !member->digest_at || member->digest_at > due_by)
			continue;
		table->transaction->caused_by = member->digest_caused_by;
		if (table->row.awaits_review)
			member->digest_at = 0;
		else if (follows_by_digest(table, member))
			letter_send(table, member, turn_letter(table, member, LETTER_TURN, false),
				    NEED_TURN);
		else
			send_news(table, member, LETTER_TALK,
				  MESSAGE(table->arena, "subject.talk"));
	}
	table->transaction->caused_by = 0;
}
