/* Commands for the clock. A game master who has a seat must gain nothing by them. */
#include <math.h>

#include "i18n/typed_time.h"
#include "table/commands/commands.h"
#include "table/commands/context.h"
#include "table/letters/brevity.h"
#include "table/letters/failures.h"
#include "table/letters/letters.h"
#include "table/letters/roster.h"
#include "table/play/absence.h"
#include "table/play/bots.h"
#include "table/play/deadlines.h"
#include "table/play/game_options.h"
#include "table/play/pauses.h"
#include "table/play/phases.h"
#include "table/play/restoring.h"

#define FURTHEST_SECONDS (10 * 365 * DAY)

/* The same extension again within this time is a double click, or a mail sent twice. */
#define DOUBLE_CLICK_SECONDS (10 * MINUTE)

/* How far past a phase's own length a game master who has a seat can put its deadline. */
#define LONGEST_OWN_EXTENSION (7 * DAY)

static bool plays(const struct command_context *context)
{
	return table_has_had_seat(context->table, context->person->id);
}

/* The other people whom the phase waits for, as far as everyone may know. */
static audience_t others_awaited(const struct command_context *context)
{
	const struct table *table = context->table;
	audience_t people = {0};

	FOR_EACH (player, table->members)
		if ((*player)->seat && member_reads_mail(*player) && !(*player)->abandoned &&
		    (*player)->person_id != context->person->id)
			audience_add(&people, (*player)->seat);
	if (table_absence_is(table, "bot"))
		people = audience_minus(people, seats_absent(table));
	return audience_common(people, table_awaited_openly(table));
}

static const struct message *no_clock(const struct command_context *context)
{
	return MESSAGE(context->arena, context->table->game->views->is_adjudicated
					       ? "reports.clock-stands"
					       : "refusal.untimed");
}

static const struct message *advance(struct command_context *context, const struct command *command)
{
	struct table *table = context->table;

	(void)command;
	if (table->phase_info.timing == UNTIMED)
		return no_clock(context);
	if (plays(context) && !audience_is_empty(others_awaited(context)))
		return MESSAGE(context->arena,
			       table->phase_info.discreet ? "refusal.may-owe-orders"
							  : "refusal.owe-orders",
			       ARG_SEATS("seats", others_awaited(context)));

	/* Bots have nearly always moved by now. One that has not must not lose its turn. */
	struct bot_sheets sheets;
	struct game_failure failure;

	do {
		sheets = bots_think(table);
		bots_send(table, &sheets);
	} while (table->row.phase_id == sheets.phase_id &&
		 table->row.record_length > sheets.record_length);
	if (table->row.phase_id == sheets.phase_id && table->row.stage == STAGE_RUNNING) {
		ANNOUNCE(table, AUDIENCE_ALL, "event.advanced");
		if (!table_resolve(table, "master", &failure))
			return MESSAGE(
				context->arena, "failure.advance",
				ARG_MESSAGE("failure",
					    failure_for_master(table, context->member, failure)));
	}
	return SAY(context, "answer.advanced");
}

static const struct message *check_fair_deadline(const struct command_context *context,
						 instant_t deadline)
{
	const struct table *table = context->table;
	const struct game_clock *clock = &table->row.clock;
	bool is_own_turn = table_is_in_turns(table) && clock_runs_for_master(table);
	instant_t soonest =
		fmin(clock->deadline, context->transaction->now + table_period(table) / 2);
	instant_t latest = fmax(clock->deadline,
				clock->opened_at + table_period(table) + LONGEST_OWN_EXTENSION);

	if (deadline > clock->deadline && is_own_turn && table_pool(table))
		return MESSAGE(context->arena, "refusal.own-pool");
	if (table->phase_info.timing == TIMED_BY_POOL)
		soonest = clock->deadline;
	if (deadline < soonest && !audience_is_empty(others_awaited(context)))
		return MESSAGE(context->arena, "refusal.too-soon", ARG_TIME("time", ceil(soonest)));
	if (deadline > latest && (is_own_turn || !table_is_in_turns(table)))
		return MESSAGE(context->arena, "refusal.too-late", ARG_TIME("time", latest));
	return NULL;
}

static const struct message *move_deadline(struct command_context *context, instant_t deadline)
{
	struct table *table = context->table;
	const struct message *moved =
		MESSAGE(context->arena, "event.deadline", ARG_TIME("deadline", deadline));

	if (table->phase_info.timing == UNTIMED)
		return no_clock(context);
	if (table->row.clock.paused_at)
		return MESSAGE(context->arena, "refusal.clock-stopped");

	const struct message *wrong =
		plays(context) ? check_fair_deadline(context, deadline) : NULL;

	if (wrong)
		return wrong;
	clock_set_deadline(table, deadline);
	table_record_intervention(table, "deadline",
				  json_pack("{s:I}", "to", (json_int_t)deadline));
	table_announce(table, AUDIENCE_ALL, moved);
	table_send_notice(table, MESSAGE(context->arena, "subject.deadline"), context->member);
	return context_say(context, moved);
}

static const struct message *extend(struct command_context *context, const struct command *command)
{
	struct game_clock *clock = &context->table->row.clock;
	instant_t now = context->transaction->now;
	int64_t seconds;

	if (!duration_read(command_rest(context->arena, command, 0), &seconds) || !seconds ||
	    clock->deadline + seconds > now + FURTHEST_SECONDS)
		return MESSAGE(context->arena, "refusal.duration");
	if (!context->by_operator && seconds == clock->extended_by &&
	    now - clock->extended_at < DOUBLE_CLICK_SECONDS)
		return MESSAGE(context->arena, "refusal.extended",
			       ARG_TIME("deadline", clock->deadline));
	clock->extended_at = now;
	clock->extended_by = seconds;
	return move_deadline(context, fmax(clock->deadline, now) + seconds);
}

/* Reads the command's words in the game master's zone. */
static const struct message *read_future_time(struct command_context *context,
					      const struct command *command,
					      struct typed_moment *moment)
{
	const char *zone = letter_for(context->table, context->member, LETTER_ANSWER)->zone;
	instant_t now = context->transaction->now;

	if (moment_read(context->arena, command_rest(context->arena, command, 0), zone,
			(int64_t)now, moment) &&
	    moment->time > now && moment->time <= now + FURTHEST_SECONDS)
		return NULL;
	return MESSAGE(context->arena, "refusal.time", ARG_TEXT("zone", zone));
}

static const struct message *set_deadline(struct command_context *context,
					  const struct command *command)
{
	struct typed_moment deadline;
	const struct message *wrong = read_future_time(context, command, &deadline);

	if (wrong)
		return wrong;
	if (deadline.is_whole_day)
		return MESSAGE(context->arena, "refusal.no-hour");
	context->table->row.clock.deadline_is_chosen = true;
	return move_deadline(context, (instant_t)deadline.time);
}

static const struct message *pause_game(struct command_context *context,
					const struct command *command)
{
	const struct game_clock *clock = &context->table->row.clock;
	struct typed_moment until = {0};
	const struct message *wrong =
		command->words.count ? read_future_time(context, command, &until) : NULL;

	if (wrong)
		return wrong;
	if (clock->resumed_by_players)
		return MESSAGE(context->arena, "refusal.resumed-by-players");
	if (context->table->row.awaits_review ||
	    (clock->paused_by_master && clock->resumes_at == (instant_t)until.time))
		return MESSAGE(context->arena, "refusal.paused");
	table_pause(context->table, (instant_t)until.time);
	return context_say(context, until.time ? MESSAGE(context->arena, "event.paused-until",
							 ARG_TIME("until", until.time))
					       : MESSAGE(context->arena, "answer.paused"));
}

static const struct message *say_resumed(struct command_context *context)
{
	if (context->table->row.clock.is_halted)
		return SAY(context, "failure.game-waits");
	return context_say(context, context->table->row.clock.paused_at
					    ? MESSAGE(context->arena, "refusal.paused-for")
					    : clock_resumed(context->table));
}

static const struct message *resume_game(struct command_context *context,
					 const struct command *command)
{
	struct table *table = context->table;
	const struct game_clock *clock = &table->row.clock;

	(void)command;
	if (!clock->paused_by_master && !clock->is_halted)
		return MESSAGE(context->arena,
			       clock->paused_at ? "refusal.paused-for" : "refusal.not-paused");
	table_record_intervention(table, "resume", NULL);
	if (table->row.awaits_review) {
		table_end_review(table);
		letter_add_roster(context->answer, table, context->member);
	} else if (clock->is_halted) {
		table_lift_halt(table);
	} else {
		table_resume(table);
	}
	return say_resumed(context);
}

/* How many more of the players who are there must ask, for it to be more than half of them. */
static int voices_wanted(const struct table *table, const struct member *master)
{
	int there = 0, asking = 0;

	FOR_EACH (each, table->members) {
		const struct member *player = *each;

		if (player->seat && member_reads_mail(player) && !member_is_absent(player) &&
		    player->person_id != master->person_id &&
		    !audience_has(table->phase_info.out, player->seat)) {
			there++;
			asking += player->asks_to_resume;
		}
	}
	return there / 2 + 1 - asking;
}

static const struct message *ask_to_resume(struct command_context *context,
					   const struct command *command)
{
	struct arena *arena = context->arena;
	struct table *table = context->table;
	struct game_clock *clock = &table->row.clock;
	const struct member *master = table_playing_master(table);
	bool waits_for_successor =
		option_is(&table->settings, "absence", "pause") &&
		audience_meets(seats_wanting_players(table), table_awaited_openly(table));

	(void)command;
	if (!clock->paused_at || clock->is_halted)
		return MESSAGE(arena,
			       clock->is_halted ? "failure.game-waits" : "refusal.not-paused");
	if (!master || master->person_id == context->person->id ||
	    audience_has(table->phase_info.out, context->member->seat) ||
	    !(clock->paused_by_master || waits_for_successor))
		return MESSAGE(arena, "refusal.not-your-pause");
	seat_return(table, context->member);

	bool is_new = !context->member->asks_to_resume;

	context->member->asks_to_resume = true;

	int wanted = voices_wanted(table, master);
	const struct message *news =
		MESSAGE(arena, wanted > 0 ? "event.asks-to-resume" : "event.players-resumed",
			ARG_SEAT("seat", context->member->seat), ARG_NUMBER("n", wanted));

	if (is_new || wanted <= 0)
		table_announce(table, AUDIENCE_ALL, news);
	if (wanted > 0) {
		table_call_digest(table, context->member, AUDIENCE_ALL);
		return context_say(context, news);
	}
	table_record(table, "resume", json_pack("{s:s}", "by", "players"));
	if (waits_for_successor)
		game_setting_put(table, "absence", "pass", "players");
	clock->resumed_by_players = true;
	table_resume(table);
	return say_resumed(context);
}

static const struct message *nudge(struct command_context *context, const struct command *command)
{
	struct arena *arena = context->arena;
	audience_t reminded =
		table_send_reminders(context->table, MESSAGE(arena, "notice.nudge"), NEED_EXTRA);
	const struct message *news =
		MESSAGE(arena, "event.nudged", seats_in_brief(arena, reminded));

	(void)command;
	if (audience_is_empty(reminded)) {
		SAY(context, "answer.nobody-nudged");
	} else {
		table_announce(context->table, AUDIENCE_MASTERS, news);
		context_say(context, news);
	}
	return context_say(context, table_roll_call(context->table));
}

#define ON_THE_CLOCK (NEEDS_RUNNING | NEEDS_THIS_PHASE)

const struct command_spec clock_commands[] = {
	/* A later refusal would undo it, yet could show a blind master what it would do. */
	{"advance", WHO_MASTER, ON_THE_CLOCK | COMES_LAST, 0, 0, "advance", "help.advance",
	 advance},
	{"extend", WHO_MASTER, ON_THE_CLOCK, 1, 8, "extend DURATION", "help.extend", extend},
	{"deadline", WHO_MASTER, ON_THE_CLOCK, 1, 8, "deadline TIME", "help.deadline",
	 set_deadline},
	{"pause", WHO_MASTER, ON_THE_CLOCK, 0, 8, "pause [until TIME]", "help.pause", pause_game},
	{"resume", WHO_MASTER, ON_THE_CLOCK | BEFORE_REVIEW, 0, 0, "resume", "help.resume",
	 resume_game},
	{"resume", WHO_PLAYER, NEEDS_RUNNING, 0, 0, "resume", "help.ask-to-resume", ask_to_resume},
	{"nudge", WHO_MASTER, ON_THE_CLOCK, 0, 0, "nudge", "help.nudge", nudge},
	{0},
};
