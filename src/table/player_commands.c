/* What a member does about their own part in one game. */
#include <ctype.h>
#include <string.h>

#include "store/sign_ins.h"
#include "table/commands.h"
#include "table/letters.h"
#include "table/lobby.h"
#include "table/phases.h"
#include "table/seats.h"

/* Only keeps the sums in range: the allowance is what refuses a long absence. */
#define MAX_DAYS_READ 100000

static const struct message *set_holding(struct call *call, bool holding)
{
	if (table_is_in_turns(call->table))
		return MESSAGE(call->arena, "refusal.in-turns");
	/* It was meant for the phase that has just ended, and not for the next one, unseen. */
	if (call->view_when_written)
		return NULL;
	seat_return(call->table, call->member);
	call->member->holding = holding;
	call->member->ready |= !holding;
	return call_say(call, MESSAGE(call->arena, holding ? "answer.holding" : "answer.ready"));
}

static const struct message *hold_phase(struct call *call, const struct command *command)
{
	(void)command;
	return set_holding(call, true);
}

static const struct message *be_ready(struct call *call, const struct command *command)
{
	(void)command;
	return set_holding(call, false);
}

static bool gives_a_number(struct strings words)
{
	return words.count == 1 || isdigit((unsigned char)*words.items[1]);
}

static const struct message *go_away(struct call *call, const struct command *command)
{
	const char *number = command->words.items[0];
	const char *unit = number + strspn(number, "0123456789");
	int64_t days;

	if (!text_number(text_slice(call->arena, number, unit - number), 1, MAX_DAYS_READ, &days) ||
	    !text_starts("days",
			 command->words.count == 2 && !*unit ? command->words.items[1] : unit))
		return command_misused(call->arena, command);

	const struct message *wrong = seat_go_away(call->table, call->member, days);

	return wrong ? wrong
		     : call_say(call, MESSAGE(call->arena, "answer.away",
					      ARG_TIME("until", call->member->away_until)));
}

static const struct message *come_back(struct call *call, const struct command *command)
{
	(void)command;
	seat_return(call->table, call->member);
	return call_say(call, MESSAGE(call->arena, "answer.back"));
}

static const struct message *show_status(struct call *call, const struct command *command)
{
	(void)command;
	call->shows_position = call->shows_news = true;
	call->answer->shows_whole_past = true;
	return call_say(call, table_roll_call(call->table));
}

static const struct message *show_history(struct call *call, const struct command *command)
{
	(void)command;
	call->shows_news = call->shows_all_news = true;
	return call_say(call, MESSAGE(call->arena, "answer.history"));
}

static const struct message *rekey(struct call *call, const struct command *command)
{
	(void)command;
	/* A reply key has 16 bits for this. */
	if (call->member->key_generation == UINT16_MAX)
		return MESSAGE(call->arena, "refusal.out-of-keys");
	call->member->key_generation++;
	sign_out_everywhere(call->visit->db, call->person->id);
	call->table->changed = true;
	return call_say(call, MESSAGE(call->arena, "answer.rekeyed"));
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

static const struct message *resign(struct call *call, const struct command *command)
{
	(void)command;
	if (give_up(call->table, call->member))
		return call_say(call, MESSAGE(call->arena, "answer.resigned"));
	lobby_leave(call->table, call->member);
	return call_say(
		call, MESSAGE(call->arena, "answer.left", ARG_TEXT("name", call->table->row.name)));
}

const struct command_spec player_commands[] = {
	{"wait", WHO_PLAYER, NEEDS_RUNNING, 0, 0, "wait", "help.wait", hold_phase},
	{"ready", WHO_PLAYER, NEEDS_RUNNING, 0, 0, "ready", "help.ready", be_ready},
	{"away", WHO_PLAYER, NEEDS_RUNNING, 1, 2, "away DAYS", "help.away", go_away,
	 gives_a_number},
	{"back", WHO_PLAYER, NEEDS_RUNNING, 0, 0, "back", "help.back", come_back},
	{"status", WHO_MEMBER, 0, 0, 0, "status", "help.status", show_status},
	{"history", WHO_MEMBER, 0, 0, 0, "history", "help.history", show_history},
	{"rekey", WHO_MEMBER, 0, 0, 0, "rekey", "help.rekey", rekey},
	{"resign", WHO_PLAYER | WHO_WATCHER, NEEDS_YES | COMES_LAST, 0, 0, "resign", "help.resign",
	 resign},
	{0},
};
