/* The view half's table. */
#include "games/mafia/orders.h"
#include "games/orders.h"

static const struct mf_view *own(const struct game_view *view)
{
	return (const struct mf_view *)view;
}

static struct facts facts(struct arena *arena, const struct game_view *view)
{
	struct facts copy = {0};

	FOR_EACH (fact, own(view)->facts)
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

	if (!mf_check(arena, own(view), typed, &orders, refusal))
		return false;
	*canonical = (struct strings){0};
	FOR_EACH (order, orders)
		PUSH(arena, *canonical, order->spelling);
	return true;
}

/* Every living seat is awaited, with something to do or not, so that none stands out. */
static struct pace pace(const struct game_view *opaque)
{
	const struct mf_view *view = own(opaque);

	return (struct pace){
		.awaited = view->is_over || view->in_review ? 0 : view->living,
		.out = view->dead,
		.timing = view->in_review  ? UNTIMED
			  : view->discreet ? TIMED_BY_PERIOD
					   : TIMED_AS_SET,
		.period = view->period,
		.discreet = view->discreet,
	};
}

static struct strings sheet(struct arena *arena, const struct game_view *opaque)
{
	const struct mf_view *view = own(opaque);
	struct strings orders = {0};

	if (view->in_review)
		return orders;
	FOR_EACH (poll, view->open)
		if (mf_votes_in(view, poll) && poll->votes[view->viewer])
			PUSH(arena, orders,
			     mf_vote_spelling(arena, view, poll, poll->votes[view->viewer]));
	FOR_EACH (action, view->actions)
		if (action->seat == view->viewer)
			PUSH(arena, orders,
			     mf_use_spelling(arena, view, action->name, action->target,
					     action->text));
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
	const struct mf_view *view = own(opaque);
	struct buffer words = {arena};

	FOR_EACH (poll, view->open) {
		if (!mf_votes_in(view, poll))
			continue;
		add_name(&words, poll->name);
		FOR_EACH (answer, poll->answers)
			add_name(&words, *answer);
	}
	FOR_EACH (power, view->powers)
		add_name(&words, power->name);
	FOR_EACH_SEAT (seat, view->viewer == VIEWER_GM ? view->seats : 0)
		if (view->teams[seat])
			add_name(&words, view->teams[seat]);
	return text_words(arena, buffer_text(&words));
}

static struct voice voice(struct arena *arena, const struct game_view *opaque)
{
	const struct mf_view *view = own(opaque);
	struct voice voice = {.open = {.audience = AUDIENCE_ALL}};

	if (HAS(view->dead, view->viewer) && !view->is_over) {
		voice.open =
			(struct earshot){"dead", MESSAGE(arena, "mafia.graveyard"), view->dead};
		/* No channel: `team` from one who has not heard of their death goes nowhere. */
		return voice;
	}
	FOR_EACH (circle, view->circles)
		if (HAS(circle->members, view->viewer))
			PUSH(arena, voice.channels,
			     (struct earshot){circle->name,
					      mf_words(arena, view->shipped, circle->name),
					      circle->members});
	return voice;
}

static struct menus menus(struct arena *arena, const struct game_view *view)
{
	return mf_menus(arena, own(view));
}

static struct menus blind_menus(struct arena *arena, const struct game_view *view)
{
	return mf_blind_menus(arena, own(view));
}

static struct briefing describe(struct arena *arena, const struct game_view *view, enum depth depth)
{
	return mf_describe(arena, own(view), depth);
}

static struct pictures draw(struct arena *arena, const struct game_view *view, enum depth depth)
{
	return mf_draw(arena, own(view), depth);
}

static struct strings bot(struct arena *arena, const struct game_view *view, struct stream *whim)
{
	return mf_bot(arena, own(view), whim);
}

const struct game_views mf_views = {
	.names_seats = true,
	.amends_sheet = true,
	.order_words = mf_order_words,
	.vocabulary = "nobody none for on yes no secret majority players",
	.facts = facts,
	.read = read_view,
	.check = check,
	.pace = pace,
	.sheet = sheet,
	.names = names,
	.voice = voice,
	.menus = menus,
	.blind_menus = blind_menus,
	.describe = describe,
	.draw = draw,
	.bot = bot,
};
