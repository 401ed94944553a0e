#include "table/commands/seat_orders.h"

#include <string.h>

#include "table/commands/commands.h"
#include "table/documents/letter_parts.h"
#include "table/letters/letters.h"
#include "table/letters/queueing.h"
#include "table/parse/sheet.h"
#include "table/parse/typed.h"
#include "table/play/phases.h"

const struct message *seat_orders_barred(const struct table *table, const struct member *player)
{
	const char *why = !audience_has(table->phase_info.awaited, player->seat)
				  ? "seat-orders.not-awaited"
			  : player->pinned_key ? "seat-orders.pinned"
					       : NULL;

	return why ? MESSAGE(table->arena, why, ARG_SEAT("seat", player->seat)) : NULL;
}

const struct message *seat_orders_find_player(const struct command_context *context,
					      const char *word, struct member **player)
{
	struct arena *arena = context->arena;
	const char *name = text_lower(arena, text_slice(arena, word, strcspn(word, ":")));
	seat_t seat;
	const struct message *wrong = context_read_seat(context, name, &seat);

	if (wrong)
		return wrong;
	*player = table_seat(context->table, seat);
	return seat_orders_barred(context->table, *player);
}

void seat_orders_tell_player(struct table *table, struct member *player, const struct message *news)
{
	if (!member_reads_mail(player))
		return;

	struct letter *letter = letter_for(table, player, LETTER_NOTICE);
	const struct document *sheet = table_is_adjudicated(table)
					       ? table_document(table, DOCUMENT_SHEET, player->seat,
								table->phase_info.turn)
					       : NULL;

	letter->subject = MESSAGE(table->arena, "seat-orders.subject");
	/* A locked phone shows the headline, so the orders come after it. */
	PUSH_MESSAGE(table->arena, letter->headline, "seat-orders.headline");
	PUSH(table->arena, letter->paragraphs, news);
	if (sheet)
		letter_add_document(letter, table->arena, sheet);
	letter_send(table, player, letter, NEED_RECEIPT);
}

/* Reads the text as a message of the seat's own would be, but takes nothing except sure orders. */
static const struct message *judge(struct command_context *context, const struct member *player,
				   const char *text, struct sheet_change *change)
{
	struct arena *arena = context->arena;
	struct vocabulary vocabulary = table_vocabulary(context->table, player);
	struct parsed_message parsed;
	const struct message *wrong =
		message_parse(arena, context->commands, &vocabulary, WHO_PLAYER | WHO_MASTER,
			      &context->transaction->service->limits, text, &parsed);

	if (parsed.commands.count)
		return typed_refusal(arena, parsed.commands.items->typed,
				     MESSAGE(arena, "seat-orders.no-commands"));
	if (wrong || parsed.passed_over)
		return wrong ? wrong : parsed.passed_over;
	if (!parsed.orders.count)
		return MESSAGE(arena, "seat-orders.none", ARG_SEAT("seat", player->seat));
	if ((wrong = sheet_judge(arena, &vocabulary, vocabulary.view, &parsed, change)))
		return wrong;
	if (parsed.is_guess)
		return typed_refusal(
			arena, parsed.typed.items[0],
			MESSAGE(arena, "guess.refused",
				ARG_ORDERS("orders",
					   table_named_orders(context->table, player->seat,
							      change->orders))));
	if (!parsed.is_courtesy)
		SAY(context, "seat-orders.only-orders");
	return NULL;
}

static const struct message *enter_orders(struct command_context *context,
					  const struct command *command)
{
	struct arena *arena = context->arena;
	struct table *table = context->table;
	struct member *player;
	struct sheet_change change = {0};
	struct refusal refusal;

	/* There a message that opens with this command has been taken as a sheet already. */
	if (table_is_adjudicated(table))
		return typed_refusal(arena, command->typed,
				     MESSAGE(arena, "seat-orders.comes-first"));

	const struct message *wrong =
		seat_orders_find_player(context, command->words.items[0], &player);

	if (wrong || (wrong = judge(context, player, command->text, &change)))
		return wrong;

	struct strings standing = table_sheet(table, player->seat);
	const struct message *news = MESSAGE(
		arena, standing.count ? "event.orders-corrected" : "event.orders-given",
		ARG_SEAT("seat", player->seat),
		ARG_ORDERS("orders", table_named_orders(table, player->seat, change.orders)),
		ARG_ORDERS("before", table_named_orders(table, player->seat, standing)));

	/* The orders may end the phase, and the next one's mail must come last. */
	table_announce(table, AUDIENCE_OF(player->seat), news);
	seat_orders_tell_player(table, player, news);
	if (!table_apply_by_master(table, player, change.orders, &refusal))
		return refusal.reason;
	return context_say(context, news);
}

const struct command_spec seat_order_commands[] = {
	{SEAT_ORDERS_COMMAND, WHO_MASTER,
	 TAKES_ORDERS | NEEDS_RUNNING | NEEDS_THIS_PHASE | NEEDS_SIGHT, 1, SIZE_MAX,
	 "orders SEAT: ORDERS", "help.seat-orders", enter_orders},
	{0},
};
