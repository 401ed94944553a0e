/* What a member does about their own part in one game. */
#include <glib.h>
#include <string.h>

#include "i18n/typed_time.h"
#include "model/news_size.h"
#include "table/commands/commands.h"
#include "table/commands/context.h"
#include "table/engines/runs.h"
#include "table/entry/lobby.h"
#include "table/entry/preferences.h"
#include "table/letters/brevity.h"
#include "table/letters/failures.h"
#include "table/letters/letters.h"
#include "table/letters/mail_health.h"
#include "table/letters/roster.h"
#include "table/play/absence.h"
#include "table/play/phases.h"

#define SHORTEST_ABSENCE DAY

static const struct message *set_holding(struct command_context *context, bool holding)
{
	if (table_is_in_turns(context->table))
		return MESSAGE(context->arena, "refusal.in-turns");
	/* It was meant for the phase that has just ended, and not for the next one, unseen. */
	if (context->has_ended_phase)
		return NULL;
	seat_return(context->table, context->member);
	context->member->holding = holding;
	context->member->ready |= !holding;
	return SAY(context, holding ? "answer.holding" : "answer.ready");
}

static const struct message *hold_phase(struct command_context *context,
					const struct command *command)
{
	(void)command;
	return set_holding(context, true);
}

static const struct message *be_ready(struct command_context *context,
				      const struct command *command)
{
	(void)command;
	return set_holding(context, false);
}

static bool gives_a_time(struct strings words)
{
	FOR_EACH (word, words)
		if (strpbrk(*word, "0123456789"))
			return true;
	return words.count <= 4;
}

static const struct message *go_away(struct command_context *context, const struct command *command)
{
	const char *typed = command_rest(context->arena, command, 0);
	const char *zone = letter_for(context->table, context->member, LETTER_ANSWER)->zone;
	int64_t now = (int64_t)context->transaction->now, days;
	struct typed_moment end;

	if (text_number(typed, 0, INT32_MAX, &days))
		end.time = now + days * DAY;
	else if (!moment_read(context->arena, typed, zone, now, &end))
		return command_misused(context->arena, command);
	if (end.time < now + SHORTEST_ABSENCE)
		return MESSAGE(context->arena, "refusal.short-absence");

	const struct message *wrong = seat_go_away(context->table, context->member, end.time - now);

	return wrong ? wrong
		     : SAY(context, "answer.away", ARG_TIME("until", context->member->away_until));
}

static const struct message *come_back(struct command_context *context,
				       const struct command *command)
{
	(void)command;
	seat_return(context->table, context->member);
	return SAY(context, "answer.back");
}

static const struct message *show_status(struct command_context *context,
					 const struct command *command)
{
	(void)command;
	context->shows_position = context->shows_news = true;
	context->answer->shows_whole_past = true;
	context_say(context, table_roll_call(context->table));
	letter_add_notices(context->answer, context->table, context->member);
	if (preferences_notice(context->table, context->member))
		context_say(context, preferences_notice(context->table, context->member));
	if (context->member->role != ROLE_MASTER)
		return NULL;
	letter_add_engine_run(context->answer, context->table, context->member);

	struct messages failures = table_script_troubles(context->table, context->member);
	struct messages troubles = mail_health(context->transaction);

	FOR_EACH (failure, failures)
		context_say(context, *failure);
	FOR_EACH (trouble, troubles)
		context_say(context, *trouble);
	letter_add_roster(context->answer, context->table, context->member);
	return NULL;
}

static void name_seats(struct command_context *context, const char *id, audience_t seats)
{
	if (!audience_is_empty(seats))
		SAY(context, id, ARG_SEATS("seats", seats));
}

static const struct message *show_roster(struct command_context *context,
					 const struct command *command)
{
	const struct table *table = context->table;
	struct strings nicks = table_nicks(table, context->member);
	audience_t left = seats_left(table);
	audience_t waiting = audience_minus(table->phase_info.waiting, left);

	(void)command;
	if (!table->state && nicks.count && !table_hides_names(table, context->member))
		return SAY(context, "roster.playing",
			   ARG_TEXT("seats", strings_join(context->arena, nicks, ", ")));
	if (!table->state)
		return context_say(context, table_roll_call(table));
	name_seats(context, "roster.playing",
		   audience_minus(audience_up_to(table->row.seats), audience_union(left, waiting)));
	if (table_is_crowded(table) && !table->phase_info.discreet)
		name_seats(context, "roll.awaited", table_awaited_openly(table));
	name_seats(context, "roster.newcomers", waiting);
	name_seats(context, "roster.left", left);
	return NULL;
}

static bool is_one_word(struct strings words)
{
	return words.count == 1;
}

static bool gives_a_number(struct strings words)
{
	int64_t number;

	return words.count == 1 || text_number(words.items[1], 0, INT32_MAX, &number);
}

/* A mail has room for one part of it. A page or a terminal shows it all. */
static const struct message *show_history(struct command_context *context,
					  const struct command *command)
{
	struct messages all = table_history(context->table, context->member), part;
	int64_t number = 1;

	if (command->words.count && !text_number(command->words.items[0], 1, INT32_MAX, &number))
		return command_misused(context->arena, command);

	int64_t parts = (int64_t)news_part(all, number, &part);

	if (number > 1 && number > parts)
		return MESSAGE(context->arena, "history.no-part", ARG_NUMBER("n", MAX(parts, 1)));
	context->shows_history = true;
	if (parts <= 1 || (!context->by_mail && !command->words.count)) {
		context->answer->news = all;
		return SAY(context, "answer.history");
	}
	context->answer->news = part;
	return SAY(context, number < parts ? "history.part" : "history.first-part",
		   ARG_NUMBER("part", number), ARG_NUMBER("parts", parts),
		   ARG_NUMBER("next", number + 1));
}

/* Fails where the rules know no resigning, or the seat is out of the game already. */
static bool give_up(struct table *table, struct member *player)
{
	const char *order = RESIGNATION;
	struct refusal refusal;

	if (!table_is_in_turns(table) || table->row.stage != STAGE_RUNNING || !player->seat)
		return false;
	seat_return(table, player);
	return table_apply(table, player, (struct strings){&order, 1}, &refusal);
}

static const struct message *resign(struct command_context *context, const struct command *command)
{
	(void)command;
	if (give_up(context->table, context->member))
		return SAY(context, "answer.resigned");
	lobby_leave(context->table, context->member);
	return SAY(context, "answer.left", ARG_TEXT("name", context->table->row.name));
}

const struct command_spec player_commands[] = {
	{"wait", WHO_PLAYER, NEEDS_RUNNING, 0, 0, "wait", "help.wait", hold_phase},
	{"ready", WHO_PLAYER, NEEDS_RUNNING, 0, 0, "ready", "help.ready", be_ready},
	{"away", WHO_PLAYER, NEEDS_RUNNING, 1, 6, "away DAYS", "help.away", go_away, gives_a_time},
	{"back", WHO_PLAYER, NEEDS_RUNNING, 0, 0, "back", "help.back", come_back},
	{"status", WHO_MEMBER, BEFORE_REVIEW, 0, 0, "status", "help.status", show_status},
	{"roster", WHO_MEMBER, 0, 0, 0, "roster", "help.roster", show_roster, is_one_word},
	{"history", WHO_MEMBER, 0, 0, 1, "history [NUMBER]", "help.history", show_history,
	 gives_a_number},
	{"resign", WHO_PLAYER | WHO_WATCHER, NEEDS_YES | COMES_LAST, 0, 0, "resign", "help.resign",
	 resign},
	{0},
};
