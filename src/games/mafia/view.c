/* The view half's table. */
#include "games/kit/orders.h"
#include "games/mafia/orders/orders.h"

static struct facts facts(struct arena *arena, const struct game_view *view)
{
	struct facts copy = {0};

	FOR_EACH (fact, mf_view_of(view)->facts)
		PUSH(arena, copy, *fact);
	return copy;
}

static const struct game_view *read_view(struct arena *arena, const struct game_setup *setup,
					 viewer_t viewer, const struct facts *known)
{
	return (const struct game_view *)mf_view_read(arena, setup->seats, viewer, known);
}

static bool check(struct arena *arena, const struct game_view *view, struct strings typed,
		  struct strings *canonical, struct refusal *refusal)
{
	struct orders orders;

	if (!mf_check(arena, mf_view_of(view), typed, &orders, refusal))
		return false;
	*canonical = (struct strings){0};
	FOR_EACH (order, orders)
		PUSH(arena, *canonical, order->spelling);
	return true;
}

/* Every living seat is awaited, with something to do or not, so that none stands out. */
static struct phase_info phase_info(const struct game_view *opaque)
{
	const struct mf_view *view = mf_view_of(opaque);

	return (struct phase_info){
		.awaited = audience_of_set(mf_awaited(view)),
		.out = audience_of_set(view->dead & ~mf_awaited(view)),
		.timing = view->in_review  ? UNTIMED
			  : view->discreet ? TIMED_BY_PERIOD
					   : TIMED_AS_SET,
		.period = view->period,
		.discreet = view->discreet,
	};
}

static struct strings sheet(struct arena *arena, const struct game_view *opaque)
{
	const struct mf_view *view = mf_view_of(opaque);
	struct strings orders = {0};

	if (view->in_review)
		return orders;
	FOR_EACH (poll, view->open)
		if (mf_votes_in(view, poll) && poll->votes[view->viewer])
			PUSH(arena, orders,
			     mf_vote_spelling(arena, view, poll, poll->votes[view->viewer]));
	FOR_EACH (action, view->actions)
		FOR_EACH (power, view->powers)
			if (action->seat == view->viewer && power->is_ready &&
			    text_equal(action->name, power->ability.name))
				PUSH(arena, orders, mf_use_spelling(arena, view, power, *action));
	return orders;
}

/* A name is given both as it would be typed and as it is spelt, which differ in some scripts. */
static void add_name(struct buffer *words, const char *name)
{
	struct strings typed = orders_split(words->arena, name);

	buffer_format(words, "%s %s ", strings_join(words->arena, typed, " "),
		      mf_fold(words->arena, name));
}

static struct strings names(struct arena *arena, const struct game_view *opaque)
{
	const struct mf_view *view = mf_view_of(opaque);
	struct buffer words = {arena};

	FOR_EACH (poll, view->open) {
		if (!mf_votes_in(view, poll))
			continue;
		add_name(&words, poll->name);
		FOR_EACH (answer, poll->answers)
			add_name(&words, *answer);
	}
	FOR_EACH (power, view->powers)
		if (mf_is_ordered(&power->ability))
			add_name(&words, power->ability.name);
	FOR_EACH_SEAT (seat, view->viewer == VIEWER_GM ? view->seats : 0)
		if (view->teams[seat])
			add_name(&words, view->teams[seat]);
	return text_words(arena, buffer_text(&words));
}

static struct talk_channels talk_channels(struct arena *arena, const struct game_view *opaque)
{
	const struct mf_view *view = mf_view_of(opaque);
	struct talk_channels talk_channels = {.open = {.audience = AUDIENCE_ALL}};

	/* The other dead could tell secrets to one whose choice still bears on the game. */
	if (HAS(view->dead & view->choosers, view->viewer) && !view->is_over) {
		talk_channels.open.audience = AUDIENCE_OF(view->viewer);
		talk_channels.open.why_closed = MESSAGE(arena, "mafia.talk.choosing");
		talk_channels.why_no_whispers = talk_channels.open.why_closed;
		return talk_channels;
	}
	if (HAS(view->dead, view->viewer) && !view->is_over) {
		talk_channels.open =
			(struct talk_channel){"dead", MESSAGE(arena, "mafia.graveyard"),
					      audience_of_set(view->dead & ~view->choosers)};
		/* No channel: `team` from one who has not heard of their death goes nowhere. */
		return talk_channels;
	}

	const struct message *silenced = HAS(view->silenced, view->viewer) && !view->is_over
						 ? MESSAGE(arena, "mafia.refusal.silenced")
						 : NULL;

	talk_channels.open.why_closed =
		view->bars_talk ? MESSAGE(arena, "mafia.talk.barred") : silenced;
	talk_channels.why_no_whispers =
		view->bars_whispers ? MESSAGE(arena, "mafia.talk.no-whispers") : silenced;
	FOR_EACH (channel, view->channels)
		if (HAS(channel->members, view->viewer))
			PUSH(arena, talk_channels.channels,
			     (struct talk_channel){
				     channel->name, mf_channel_words(arena, view, channel->name),
				     audience_of_set(channel->members),
				     channel->is_closed ? MESSAGE(arena, "mafia.talk.closed")
							: NULL});
	return talk_channels;
}

static bool has_secret_poll(struct polls polls)
{
	FOR_EACH (poll, polls)
		if (poll->secret)
			return true;
	return false;
}

static struct ballot_secrecy ballot_secrecy(const struct game_view *any)
{
	const struct mf_view *view = mf_view_of(any);
	bool is_open = has_secret_poll(view->open);

	/* Only a set-up with roles has an order for their abilities. */
	return (struct ballot_secrecy){
		is_open, is_open || view->had_secret_ballot || has_secret_poll(view->counted),
		!view->order.count};
}

static struct seat_note seat_note(struct arena *arena, const struct game_view *opaque, seat_t seat)
{
	const struct mf_view *view = mf_view_of(opaque);

	return (struct seat_note){mf_identity_words(arena, view, seat, mf_on_show(view, seat)),
				  HAS(view->dead, seat) ? MESSAGE(arena, "mafia.mark.dead") : NULL};
}

const struct game_views mf_views = {
	.game_id = "mafia",
	.names_seats = true,
	.amends_sheet = true,
	.order_words = mf_order_words,
	.vocabulary = "nobody none for on yes no secret majority players",
	.telling_words = "use kill",
	.facts = facts,
	.read = read_view,
	.check = check,
	.phase_info = phase_info,
	.sheet = sheet,
	.names = names,
	.aliases = mf_aliases,
	.order_audience = mf_order_audience,
	.talk_channels = talk_channels,
	.menus = mf_menus,
	.blind_menus = mf_blind_menus,
	.open_orders = mf_open_orders,
	.describe = mf_describe,
	.draw = mf_draw,
	.vote_counts = mf_vote_counts,
	.unanswered = mf_unanswered,
	.seat_note = seat_note,
	.ballot_secrecy = ballot_secrecy,
	.bot = mf_bot,
};
