#include "table/request/accepting.h"

#include "table/core/reading.h"
#include "table/entry/admission.h"
#include "table/entry/lobby.h"
#include "table/entry/nicks.h"
#include "table/entry/successors.h"
#include "table/letters/roster.h"

static const struct message *accept_alias(struct command_context *context,
					  const struct question *offer)
{
	const struct person *owner = person_load(context->transaction->db, offer->sponsor_id);
	const struct message *wrong =
		admission_as_alias(context->transaction, offer->sponsor_id, context->person);

	if (wrong || !owner)
		return wrong;
	alias_confirm(context->transaction->db, owner->id, context->person->address);
	return SAY(context, "alias.confirmed", ARG_TEXT("address", context->person->address),
		   ARG_TEXT("owner", owner->address));
}

static const struct message *accept_seat(struct command_context *context, struct table *table,
					 const struct question *offer, struct member **player)
{
	struct member *holder = table_member(table, offer->holder_id);
	/* Someone else may have taken the nickname since. */
	const char *nick = nick_check(table, offer->nick, holder)
				   ? nick_suggest(table, context->person->address)
				   : offer->nick;

	if (!holder)
		return lobby_join(table, context->person, nick, player);
	if (seat_check_release(table, table_part_of(table, offer->sponsor_id, ROLE_MASTER), holder))
		return MESSAGE(context->arena, "question.withdrawn");
	return offer->purpose == PURPOSE_REPLACE
		       ? seat_hand_over(table, holder, context->person, nick, player)
		       : seat_readdress(table, holder, context->person, player);
}

const struct message *offer_accept(struct command_context *context, const struct question *offer)
{
	if (offer->purpose == PURPOSE_ALIAS)
		return accept_alias(context, offer);

	struct table *table = table_open(context->transaction, offer->game_id);
	struct member *member = NULL;

	if (table && table->fault)
		return table_unreadable(table);
	if (!table || !offer_stands(table, offer))
		return MESSAGE(context->arena, "question.withdrawn");

	const struct message *wrong = offer->purpose == PURPOSE_MASTER
					      ? lobby_add_master(table, context->person, &member)
					      : accept_seat(context, table, offer, &member);

	if (!wrong)
		context_enter(context, table, member);
	return wrong;
}
