/* A game master's commands for the clock, and for seats whose players are missing. */
#include <math.h>

#include "table/bots.h"
#include "table/clocks.h"
#include "table/commands.h"
#include "table/letters.h"
#include "table/phases.h"
#include "table/seats.h"

#define FURTHEST_SECONDS (10 * 365 * DAY)

/* The same extension again within this time is a double click, or a mail sent twice. */
#define DOUBLE_CLICK_SECONDS (10 * MINUTE)

static const struct message *advance(struct call *call, const struct command *command)
{
	struct table *table = call->table;

	(void)command;
	if (table->pace.timing == UNTIMED)
		return MESSAGE(call->arena, "refusal.untimed");

	/* Bots have nearly always moved by now. One that has not must not lose its turn. */
	struct bot_sheets sheets;

	do {
		sheets = bots_think(table);
		bots_send(table, &sheets);
	} while (table->row.phase_id == sheets.phase_id &&
		 table->row.record_length > sheets.record_length);
	if (table->row.phase_id == sheets.phase_id && table->row.stage == STAGE_RUNNING) {
		table_announce(table, AUDIENCE_ALL, MESSAGE(call->arena, "event.advanced"));
		table_resolve(table, "master");
	}
	return call_say(call, MESSAGE(call->arena, "answer.advanced"));
}

static const struct message *move_deadline(struct call *call, instant_t deadline)
{
	struct table *table = call->table;
	const struct message *moved =
		MESSAGE(call->arena, "event.deadline", ARG_TIME("deadline", deadline));

	if (table->pace.timing == UNTIMED)
		return MESSAGE(call->arena, "refusal.untimed");
	if (table->row.clock.paused_at)
		return MESSAGE(call->arena, "refusal.clock-stopped");
	clock_set_deadline(table, deadline);
	table_record_intervention(table, "deadline",
				  json_pack("{s:I}", "to", (json_int_t)deadline));
	table_announce(table, AUDIENCE_ALL, moved);
	table_send_notice(table, MESSAGE(call->arena, "subject.deadline"), call->member);
	return call_say(call, moved);
}

static const struct message *extend(struct call *call, const struct command *command)
{
	struct game_clock *clock = &call->table->row.clock;
	instant_t now = call->visit->now;
	int64_t seconds;

	if (!duration_read(strings_join(call->arena, command->words, ""), &seconds) || !seconds ||
	    clock->deadline + seconds > now + FURTHEST_SECONDS)
		return MESSAGE(call->arena, "refusal.duration");
	if (!call->by_operator && seconds == clock->extended_by &&
	    now - clock->extended_at < DOUBLE_CLICK_SECONDS)
		return MESSAGE(call->arena, "refusal.extended",
			       ARG_TIME("deadline", clock->deadline));
	clock->extended_at = now;
	clock->extended_by = seconds;
	return move_deadline(call, fmax(clock->deadline, now) + seconds);
}

/* Reads a date, with or without a time of day, in the game master's zone. */
static const struct message *read_future_time(struct call *call, struct strings words,
					      instant_t *instant)
{
	const char *zone = letter_for(call->table, call->member, LETTER_ANSWER)->zone;
	const char *text = strings_join(call->arena, words, " ");
	int64_t time;

	if ((!time_read(text, zone, &time) &&
	     !time_read(text_format(call->arena, "%s 00:00", text), zone, &time)) ||
	    time <= call->visit->now || time > call->visit->now + FURTHEST_SECONDS)
		return MESSAGE(call->arena, "refusal.time", ARG_TEXT("zone", zone));
	*instant = (instant_t)time;
	return NULL;
}

static const struct message *set_deadline(struct call *call, const struct command *command)
{
	instant_t deadline = 0;
	const struct message *wrong = read_future_time(call, command->words, &deadline);

	if (wrong)
		return wrong;
	call->table->row.clock.deadline_is_chosen = true;
	return move_deadline(call, deadline);
}

static const struct message *pause_game(struct call *call, const struct command *command)
{
	instant_t until = 0;

	if (command->words.count) {
		const struct message *wrong =
			text_equal(command->words.items[0], "until")
				? read_future_time(call, strings_from(command->words, 1), &until)
				: command_misused(call->arena, command);

		if (wrong)
			return wrong;
	}
	if (call->table->row.clock.paused_by_master && call->table->row.clock.resumes_at == until)
		return MESSAGE(call->arena, "refusal.paused");
	table_pause(call->table, until);
	return call_say(call, MESSAGE(call->arena, "answer.paused"));
}

static const struct message *resume_game(struct call *call, const struct command *command)
{
	const struct game_clock *clock = &call->table->row.clock;

	(void)command;
	if (!clock->paused_by_master)
		return MESSAGE(call->arena,
			       clock->paused_at ? "refusal.paused-for" : "refusal.not-paused");
	table_record_intervention(call->table, "resume", NULL);
	table_resume(call->table);
	return call_say(call, clock->paused_at ? MESSAGE(call->arena, "refusal.paused-for")
					       : clock_resumed(call->table));
}

static const struct message *nudge(struct call *call, const struct command *command)
{
	(void)command;
	table_send_reminders(call->table, MESSAGE(call->arena, "notice.nudge"));
	return call_say(call, table_roll_call(call->table));
}

static const struct message *change_setting(struct call *call, const char *name, const char *value)
{
	struct table *table = call->table;
	const struct option_spec *specs[] = {table_options, NULL};
	const char *word = text_format(call->arena, "%s=%s", name, value);
	struct facts checked;
	const struct message *wrong =
		options_read(call->arena, specs, (struct strings){&word, 1}, &checked);

	if (wrong)
		return wrong;
	value = facts_get(&checked, name);
	facts_set(call->arena, &table->settings, name, value);
	table->row.settings = facts_write(call->arena, &table->settings);
	if (table->state)
		table_record_intervention(table, "option",
					  json_pack("{s:s, s:s}", "name", name, "value", value));

	const struct message *changed = MESSAGE(call->arena, "event.option", ARG_TEXT("name", name),
						ARG_TEXT("value", value));

	table_announce(table, AUDIENCE_ALL, changed);
	return call_say(call, changed);
}

static const struct message *set_absence(struct call *call, const struct command *command)
{
	return change_setting(call, "absence", command->words.items[0]);
}

static const struct message *set_allowance(struct call *call, const struct command *command)
{
	return change_setting(call, "away", command->words.items[0]);
}

static const struct message *replace(struct call *call, const struct command *command)
{
	struct table *table = call->table;
	seat_t seat;
	bool names_nick = command->words.count == 4 && text_equal(command->words.items[2], "as");
	const struct message *wrong = call_read_seat(call, command->words.items[0], &seat);
	const char *address = NULL;

	if (wrong)
		return wrong;
	if (command->words.count > 2 && !names_nick)
		return command_misused(call->arena, command);
	if (table_is_blind(table, call->member) &&
	    !(seats_wanting_players(table) & AUDIENCE_OF(seat)))
		return MESSAGE(call->arena, "refusal.blind-replace");
	if (!text_equal(command->words.items[1], "bot"))
		wrong = command_address(call->arena, command, 1, &address);
	if (!wrong)
		wrong = seat_hand_over(table, seat,
				       address ? person_enrol(call->visit->db, address) : NULL,
				       names_nick ? command_word(call->arena, command, 3) : NULL);
	return wrong ? wrong
		     : call_say(call,
				MESSAGE(call->arena, "answer.replaced", ARG_SEAT("seat", seat)));
}

#define ON_THE_CLOCK (NEEDS_RUNNING | NEEDS_THIS_PHASE)

const struct command_spec clock_commands[] = {
	/* A later refusal would undo it, yet could show a blind master what it would do. */
	{"advance", WHO_MASTER, ON_THE_CLOCK | COMES_LAST, 0, 0, "advance", "help.advance",
	 advance},
	{"extend", WHO_MASTER, ON_THE_CLOCK, 1, 4, "extend DURATION", "help.extend", extend},
	{"deadline", WHO_MASTER, ON_THE_CLOCK, 1, 2, "deadline YYYY-MM-DD HH:MM", "help.deadline",
	 set_deadline},
	{"pause", WHO_MASTER, ON_THE_CLOCK, 0, 3, "pause [until YYYY-MM-DD [HH:MM]]", "help.pause",
	 pause_game},
	{"resume", WHO_MASTER, ON_THE_CLOCK, 0, 0, "resume", "help.resume", resume_game},
	{"nudge", WHO_MASTER, ON_THE_CLOCK, 0, 0, "nudge", "help.nudge", nudge},
	{"absence", WHO_MASTER, 0, 1, 1, "absence pass|pause|bot", "help.absence", set_absence},
	{"allowance", WHO_MASTER, 0, 1, 1, "allowance DAYS", "help.allowance", set_allowance},
	{"replace", WHO_MASTER, NEEDS_RUNNING, 2, 4, "replace SEAT ADDRESS|bot [as NICK]",
	 "help.replace", replace},
	{0},
};
