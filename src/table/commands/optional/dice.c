/* Rolls. Each is entered in the record, and posted to those who may know of it. */
#include "store/games/proof.h"
#include "table/commands/commands.h"
#include "table/core/record.h"
#include "table/parse/talk/roll_line.h"
#include "table/parse/typed.h"
#include "table/talk/posting.h"

/* What is typed among a few must not reach everyone unasked. */
static const struct message *check_secrecy(const struct command_context *context,
					   const struct command *command,
					   const struct roll_line *line)
{
	const char *thread = context->thread.conversation;
	bool is_sentence = *line->reason && !line->has_colon;

	if (line->secrecy)
		return NULL;
	/* "Roll d20 to sneak into the camp" may be a secret order to the game master. */
	if (!thread)
		return context->by_mail && context->member->seat &&
				       context->table->game->views->is_adjudicated &&
				       (is_sentence || command->was_wrapped)
			       ? MESSAGE(context->arena, "dice.roll-or-sheet")
			       : NULL;
	if (context->member->role == ROLE_MASTER && is_sentence)
		return MESSAGE(context->arena, "dice.roll-or-talk");
	return text_equal(thread, TABLE_CONVERSATION)
		       ? NULL
		       : MESSAGE(context->arena, "dice.open-or-secret");
}

static const struct message *news_of(const struct command_context *context,
				     const struct roll_line *line, struct roll_identity identity,
				     const struct roll_result *result)
{
	struct arena *arena = context->arena;

	return MESSAGE(
		arena, identity.is_secret ? "dice.secret" : "dice.open",
		ARG_MESSAGE("roller",
			    MESSAGE(arena, identity.seat ? "dice.player" : "dice.master",
				    player_argument(context->table, "nick", context->member))),
		ARG_NUMBER("number", identity.number),
		ARG_TEXT("dice", dice_write(arena, &line->dice)),
		ARG_TEXT("working", result->working), ARG_NUMBER("total", result->total),
		ARG_MESSAGE("why", MESSAGE(arena, *line->reason ? "dice.reason" : "dice.no-reason",
					   ARG_TEXT("reason", line->reason))));
}

static const struct message *make_roll(struct command_context *context,
				       const struct roll_line *line)
{
	struct table *table = context->table;
	struct roll_identity identity = {table->row.phase_id, table_next_phase_id(table),
					 context->member->seat, line->secrecy == ROLL_SECRET};

	identity.number = roll_count_next(context->transaction->db, table->row.id, identity.seat,
					  identity.is_secret);

	struct roll_result result =
		dice_roll(context->arena, &line->dice, &table->row.seed, identity);
	json_t *entry = json_pack("{s:b, s:I, s:s, s:o, s:I, s:o}", "secret", identity.is_secret,
				  "number", (json_int_t)identity.number, "dice",
				  dice_write(context->arena, &line->dice), "faces",
				  roll_faces_json(&result), "total", (json_int_t)result.total,
				  "reason", json_text(line->reason));

	if (identity.seat)
		json_object_set_new(entry, "seat", json_integer(identity.seat));
	table_record(table, "roll", entry);
	return news_of(context, line, identity, &result);
}

/* A seat's is filed with its notes, but a blind game master does not hear it. */
static void tell_in_secret(struct command_context *context, const struct message *news)
{
	seat_t seat = context->member->seat;

	if (seat)
		table_post_notice(context->table, context->member,
				  &(struct conversation){
					  .name = conversation_notes_name(context->arena, seat),
					  .readers = {AUDIENCE_OF(seat)}},
				  news);
	else
		table_announce(context->table, AUDIENCE_MASTERS, news);
	SAY(context, seat ? "dice.seen-by-seat" : "dice.seen-by-masters");
}

static const struct message *roll(struct command_context *context, const struct command *command)
{
	struct arena *arena = context->arena;
	struct roll_line line;
	struct conversation all;
	const struct message *wrong = roll_line_read(arena, command->typed, &line);

	if (wrong || (wrong = check_secrecy(context, command, &line)))
		return typed_refusal(arena, command->typed, wrong);
	if (line.secrecy != ROLL_SECRET &&
	    conversation_find(context->table, context->member, TABLE_CONVERSATION, &all) &&
	    audience_is_empty(all.readers.audience))
		return typed_refusal(arena, command->typed, all.who_reads);
	if (context->rehearses)
		return NULL;

	const struct message *news = make_roll(context, &line);

	context_say(context, news);
	context->must_be_told = true;
	if (line.secrecy == ROLL_SECRET)
		tell_in_secret(context, news);
	else
		table_post_notice(context->table, context->member, &all, news);
	return NULL;
}

const struct command_spec dice_commands[] = {
	{"roll", WHO_PLAYER | WHO_MASTER, NEEDS_RUNNING | DRAWS_CHANCE, 0, SIZE_MAX,
	 "roll [secret] DICE: …", "help.roll", roll, .claims = line_is_roll,
	 .setting = DICE_SETTING},
	{0},
};
