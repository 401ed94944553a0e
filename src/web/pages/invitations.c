/* The seats and games that someone is offered, which they can take here as well as by mail. */
#include "games/api/game.h"
#include "games/registry.h"
#include "table/entry/lobby.h"
#include "table/entry/newcomers.h"
#include "table/entry/preferences.h"
#include "table/letters/roster.h"
#include "table/letters/terms.h"
#include "web/pages/form_submit.h"
#include "web/pages/handlers.h"

static const char *const headlines[] = {
	[PURPOSE_INVITATION] = "invitation.headline",
	[PURPOSE_REPLACE] = "invitation.replace",
	[PURPOSE_READDRESS] = "invitation.readdress",
	[PURPOSE_MASTER] = "invitation.master",
};

/* The offer's game, or NULL if nothing can come of the offer. */
static const struct table *game_of(const struct exchange *exchange, const struct question *offer)
{
	const struct table *table = table_peek(exchange->transaction, offer->game_id);

	return table && !table->fault && offer_stands(table, offer) ? table : NULL;
}

/* Not the question's id, whose gaps would count what others are asked in secret. */
static const char *name_of(struct arena *arena, const struct table *table,
			   const struct question *offer)
{
	return text_format(arena, "%s.%d", table->row.name, offer->purpose);
}

/* It shows no more than the invitation's mail, since the address may be a stranger's by a slip. */
static void put_offer(struct exchange *exchange, json_t *values, const struct question *offer)
{
	struct arena *arena = exchange->arena;
	const struct table *table = game_of(exchange, offer);

	if (!table)
		return;

	const struct person *sponsor = person_load(exchange->transaction->db, offer->sponsor_id);
	const char *name = name_of(arena, table, offer);
	bool is_new_seat = offer->purpose == PURPOSE_INVITATION;
	bool is_answered = text_equal(name, exchange_field(exchange, "offer"));
	struct outline outline = table_outline(table);
	json_t *item = put_item(values, "invitations");

	put_text(item, "offer", name);
	put_text(item, "name", table->row.name);
	put_text(item, "rules_path",
		 game_rulebook_path(table->arena, table->row.kind, &table->setup.options));
	put_words(arena, item, "headline",
		  MESSAGE(arena, headlines[offer->purpose],
			  ARG_TEXT("master", sponsor ? sponsor->address : "…"),
			  ARG_TEXT("nick", offer->nick),
			  ARG_MESSAGE("game", MESSAGE(arena, table->game->title))));
	put_words(arena, item, "pace",
		  terms_of_play(arena, table->game, &outline, &table->settings));
	put_flag(item, "is_new_seat", is_new_seat);
	put_flag(item, "takes_preferences", is_new_seat && !preferences_closed(table));
	put_text(item, "nick", is_answered ? exchange_field(exchange, "nick") : offer->nick);
	put_words(arena, item, "full", is_new_seat ? room_for_new_seat(table) : NULL);
}

void invitations_put(struct exchange *exchange, json_t *values)
{
	struct questions offers = offers_to_person(exchange->transaction->db, exchange->person->id);

	FOR_EACH (offer, offers)
		put_offer(exchange, values, offer);
	put_flag(values, "has_invitations", json_object_get(values, "invitations"));
	put_flag(values, "may_create", lobby_may_create(exchange->transaction, exchange->person));
}

static struct response show_refusal(struct exchange *exchange, const struct submission *submission)
{
	json_t *values =
		page_values(exchange->arena, MESSAGE(exchange->arena, "web.invitations.title"));

	invitations_put(exchange, values);
	return respond_with_answer(exchange, submission, "web/account/invitation-refused.html",
				   values);
}

static struct response answer_offer(struct exchange *exchange, const struct question *offer,
				    const char *game)
{
	struct arena *arena = exchange->arena;
	const char *nick = text_trim(arena, exchange_field(exchange, "nick"));
	bool accepts = text_equal(exchange_field(exchange, "send"), "yes");
	/* A yes would take another nickname in place of one that is refused. */
	bool joins = accepts && offer->purpose == PURPOSE_INVITATION;
	struct request request =
		request_of_person(exchange, joins ? text_format(arena, "join %s as %s", game, nick)
					    : accepts ? "yes"
						      : "no");

	request.answers = joins ? 0 : offer->id;

	struct submission submission =
		send_form(exchange, &request, joins ? unless_one_word(arena, nick) : NULL);

	if (!accepts)
		return commit_and_redirect(exchange, "/");
	if (submission.answer.verdict != VERDICT_ACCEPTED)
		return show_refusal(exchange, &submission);
	return commit_and_redirect(
		exchange, text_format(arena, "/games/%s%s", game,
				      offer->purpose == PURPOSE_MASTER ? "/dashboard" : ""));
}

struct response answer_invitation(struct exchange *exchange)
{
	struct arena *arena = exchange->arena;
	struct questions offers = offers_to_person(exchange->transaction->db, exchange->person->id);
	const char *send = exchange_field(exchange, "send");

	if (!text_equal(send, "yes") && !text_equal(send, "no"))
		return respond_incomplete(exchange);

	bool is_repeat = form_is_repeat(exchange, "offer", exchange_field(exchange, "offer"));

	FOR_EACH (offer, offers) {
		const struct table *table = game_of(exchange, offer);

		if (table &&
		    text_equal(name_of(arena, table, offer), exchange_field(exchange, "offer")))
			return answer_offer(exchange, offer, text_copy(arena, table->row.name));
	}
	if (is_repeat)
		return respond_redirect(exchange, "/");
	return respond_problem(exchange, MHD_HTTP_CONFLICT, MESSAGE(arena, "web.invitations.gone"));
}
