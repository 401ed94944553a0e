/* What a member does about their own part in one game. */
#include "store/sign_ins.h"
#include "table/commands.h"
#include "table/letters.h"
#include "table/lobby.h"

static const struct message *hold_phase(struct call *call, const struct command *command)
{
	(void)command;
	call->member->holding = true;
	call->table->changed = true;
	return call_say(call, MESSAGE(call->arena, "answer.holding"));
}

static const struct message *be_ready(struct call *call, const struct command *command)
{
	(void)command;
	call->member->holding = false;
	call->member->ready = true;
	call->table->changed = true;
	return call_say(call, MESSAGE(call->arena, "answer.ready"));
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

static const struct message *resign(struct call *call, const struct command *command)
{
	(void)command;
	lobby_leave(call->table, call->member);
	return call_say(
		call, MESSAGE(call->arena, "answer.left", ARG_TEXT("name", call->table->row.name)));
}

const struct command_spec player_commands[] = {
	{"wait", WHO_PLAYER, NEEDS_RUNNING, 0, 0, "wait", "help.wait", hold_phase},
	{"ready", WHO_PLAYER, NEEDS_RUNNING, 0, 0, "ready", "help.ready", be_ready},
	{"status", WHO_MEMBER, 0, 0, 0, "status", "help.status", show_status},
	{"history", WHO_MEMBER, 0, 0, 0, "history", "help.history", show_history},
	{"rekey", WHO_MEMBER, 0, 0, 0, "rekey", "help.rekey", rekey},
	{"resign", WHO_PLAYER | WHO_WATCHER, NEEDS_YES, 0, 0, "resign", "help.resign", resign},
	{0},
};
