/* The link in List-Unsubscribe. Its key is all the proof, since a provider posts with no cookie. */
#include "table/entry/unsubscribing.h"
#include "table/play/commit.h"
#include "web/account/handlers.h"

static bool read_link(const struct exchange *exchange, struct key_claim *claim)
{
	return key_read(&exchange->site->service->secret, exchange->word, claim) &&
	       key_only_unsubscribes(*claim);
}

static struct response refuse_link(struct exchange *exchange)
{
	return respond_problem(exchange, MHD_HTTP_GONE,
			       MESSAGE(exchange->arena, "web.unsubscribe.gone"));
}

static struct response show(struct exchange *exchange, struct key_claim claim, bool is_done)
{
	struct arena *arena = exchange->arena;
	json_t *values = page_values(
		arena, MESSAGE(arena, is_done ? "web.unsubscribe.done" : "web.unsubscribe.title"));

	put_flag(values, "is_done", is_done);
	put_words(arena, values, "effect",
		  MESSAGE(arena, claim.kind == KEY_END_WATCHING ? "web.unsubscribe.watching"
				 : claim.kind == KEY_END_TALK   ? "web.unsubscribe.talk"
								: "web.unsubscribe.invitations"));
	return respond_page(exchange, MHD_HTTP_OK, "web/unsubscribe.html", values);
}

struct response offer_to_unsubscribe(struct exchange *exchange)
{
	struct key_claim claim;

	return read_link(exchange, &claim) ? show(exchange, claim, false) : refuse_link(exchange);
}

struct response take_unsubscription(struct exchange *exchange)
{
	struct key_claim claim;

	if (!read_link(exchange, &claim))
		return refuse_link(exchange);

	exchange_begin_transaction(exchange, false);
	exchange->transaction->now = db_now(exchange->transaction->db);

	bool is_done = unsubscribe(exchange->transaction, claim),
	     is_committed = transaction_commit(exchange->transaction);

	exchange_end_transaction(exchange);
	if (!is_committed)
		return respond_unavailable(exchange);
	return is_done ? show(exchange, claim, true) : refuse_link(exchange);
}
