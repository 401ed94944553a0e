/* The moderator's orders. Each is judged by the position before her message. */
#include "games/mafia/orders/orders.h"

static const struct message *form(struct arena *arena, const char *usage)
{
	return MESSAGE(arena, "mafia.refusal.form", ARG_ORDERS("usage", usage));
}

/* Returns 0 unless every word is a seat. */
static set_t seats_in(struct arena *arena, const struct mf_view *view, const char *text)
{
	struct strings words = text_words(arena, text);
	set_t seats = 0;
	int64_t seat;

	FOR_EACH (word, words) {
		if (!text_number(*word, 1, view->seats, &seat))
			return 0;
		seats |= ONLY(seat);
	}
	return seats;
}

static const struct message *read_seats(struct arena *arena, const struct mf_view *view,
					const char *words, struct mf_order *order)
{
	const char *verb = order->spelling;

	order->seats = seats_in(arena, view, words);
	if (!order->seats)
		return form(arena, text_format(arena, "%s SEAT", verb));
	if (order->verb == SLAY && (order->seats & view->dead))
		return MESSAGE(arena, "mafia.refusal.is-dead",
			       ARG_SET("seats", order->seats & view->dead));
	if (order->verb == REVIVE && (order->seats & view->living & ~view->dying))
		return MESSAGE(arena, "mafia.refusal.is-alive",
			       ARG_SET("seats", order->seats & view->living & ~view->dying));
	if (order->verb == REVEAL && !mf_has_roles(view))
		return MESSAGE(arena, "mafia.refusal.no-roles");
	order->spelling = text_format(arena, "%s %s", verb, mf_set_text(arena, order->seats));
	return NULL;
}

static const struct message *read_winners(struct arena *arena, const struct mf_view *view,
					  const char *words, struct mf_order *order)
{
	order->seats = seats_in(arena, view, words);
	FOR_EACH_SEAT (seat, view->seats)
		if (view->teams[seat] && text_equal(mf_fold(arena, view->teams[seat]), words))
			order->seats |= ONLY(seat);
	if (!order->seats && !text_equal(words, "nobody") && !text_equal(words, "none"))
		return MESSAGE(arena, "mafia.refusal.winners");
	order->spelling =
		text_format(arena, "winners %s",
			    mf_set_text(arena, order->seats ? order->seats : ONLY(NOBODY)));
	return NULL;
}

static const struct message *read_ballot(struct arena *arena, const struct mf_view *view,
					 const char *words, struct mf_order *order)
{
	struct strings terms = text_words(arena, words);
	struct strings parts = mf_list(arena, order->text, '|');

	order->secret = strings_contain(terms, "secret");
	order->needs_majority = strings_contain(terms, "majority");
	order->among_players = strings_contain(terms, "players");
	if (view->in_review)
		return MESSAGE(arena, "mafia.refusal.review");
	if (view->stage != MAIN_STAGE)
		return MESSAGE(arena, "mafia.refusal.late");
	if (!parts.count || (order->among_players && parts.count > 1) ||
	    (int)terms.count != order->secret + order->needs_majority + order->among_players)
		return MESSAGE(arena, "mafia.refusal.ballot");
	order->spelling = text_format(arena, "ballot%s%s%s: %s", order->secret ? " secret" : "",
				      order->needs_majority ? " majority" : "",
				      order->among_players ? " players" : "", order->text);
	return parts.count > 1 ? mf_check_answers(arena, strings_from(parts, 1)) : NULL;
}

const struct message *mf_read_moderators(struct arena *arena, const struct mf_view *view,
					 const char *words, struct mf_order *order)
{
	switch (order->verb) {
	case OPEN_BALLOT:
		return read_ballot(arena, view, words, order);
	case NAME_WINNERS:
		return read_winners(arena, view, words, order);
	case ANSWER:
		order->seats = seats_in(arena, view, words);
		if (mf_size(order->seats) != 1 || !order->text)
			return form(arena, "answer SEAT: TEXT");
		order->spelling = text_format(arena, "answer %s: %s",
					      mf_set_text(arena, order->seats), order->text);
		return NULL;
	case HOLD:
		return view->in_review ? MESSAGE(arena, "mafia.refusal.review") : NULL;
	case RELEASE:
		return view->in_review || view->review_asked
			       ? NULL
			       : MESSAGE(arena, "mafia.refusal.not-held");
	default:
		return read_seats(arena, view, words, order);
	}
}
