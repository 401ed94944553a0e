/*
 * The twin test for the moment when orders are given. The same orders go to a state and to its
 * twin, and the viewer must learn nothing from what `apply` does:
 *
 * - The sender is refused in both or in neither, and in the same words.
 * - Refused orders tell nobody anything.
 * - Another seat's orders are a secret too. If the view stays as it was, they are not heard.
 * - Orders that both take have the same outcome, are heard alike and leave the same view, unless
 *   they end the game or bring about one of the revealing events below.
 *
 * Another's orders may be legal in only one of the two, as they rest on the sender's own secrets.
 */
#include "games/kit/orders.h"
#include "games/twin_states.h"
#include "i18n/format.h"
#include "unit/unit.h"

#define TRIES 6

/* The events by which the rulebooks let orders bring a secret to light. */
static const char *const revealing_events[] = {
	"Somebody has found a camp.",  /* in an example script */
	"collective.event.trapped",    /* C14 */
	"collective.event.surrounded", /* C22: it was the Mothership */
	"collective.event.decoy-lost", /* C22: it was not */
	"mafia.event.role",            /* at a death, by a ballot, or by the moderator's order */
	"mafia.event.team",
};

/* What came of orders, for one viewer. */
struct effect {
	enum outcome outcome;
	const char *refusal, *heard, *view;
	bool has_events, reveals;
};

static const struct game_rules *honest;
static struct findings {
	int own_refused, own_taken, others_taken;
	const char *leak;
} found;
static bool expects_leak;

static bool is_revealing(const struct event *event)
{
	for (size_t i = 0; i < COUNT_OF(revealing_events); i++)
		if (text_ends(event->message->id, revealing_events[i]))
			return true;
	return false;
}

static struct effect effect_of(const struct played_position *position, struct game_state *state,
			       viewer_t sender, struct strings orders, viewer_t viewer)
{
	const struct game_rules *rules = position->game->rules;
	struct events events = {0};
	struct refusal refusal = {0};
	struct effect effect = {rules->apply(position->arena, state, sender, orders,
					     &position->chance, &events, &refusal),
				""};

	if (effect.outcome == ORDERS_REFUSED)
		effect.refusal = text_format(position->arena, "%zu %s", refusal.order,
					     message_words(position->arena, refusal.reason, NULL));
	effect.heard = heard_text(position, events, viewer);
	effect.view = view_text(position, state, viewer);
	effect.has_events = events.count > 0;
	effect.reveals = rules->is_over(state);
	FOR_EACH (event, events)
		effect.reveals |= is_revealing(event) && audience_reaches(event->audience, viewer);
	return effect;
}

/* These return NULL, or how the viewer learns a secret. */
static const char *leak_in_one(struct effect effect, const char *view_before, bool is_from_a_rival)
{
	if (effect.outcome == ORDERS_REFUSED && effect.has_events)
		return "refused orders make events";
	if (is_from_a_rival && *effect.heard && text_equal(effect.view, view_before))
		return "secret orders are heard";
	return NULL;
}

static const char *leak_between(struct effect real, struct effect twin, bool is_own)
{
	if (is_own && !text_equal(real.refusal, twin.refusal))
		return "the refusal differs";
	if (real.outcome == ORDERS_REFUSED || twin.outcome == ORDERS_REFUSED) {
		found.own_refused += is_own;
		return NULL;
	}
	if (real.reveals || twin.reveals)
		return NULL;
	*(is_own ? &found.own_taken : &found.others_taken) += 1;
	if (real.outcome != twin.outcome)
		return "the outcome differs";
	if (!text_equal(real.heard, twin.heard))
		return "the events differ";
	return text_equal(real.view, twin.view) ? NULL : "the view differs";
}

static void try_on_twins(const struct played_position *position, viewer_t sender,
			 struct strings orders, viewer_t viewer)
{
	const char *before = view_text(position, position->state, viewer);
	bool is_from_a_rival = sender != viewer && viewer_is_seat(sender);
	struct effect real =
		effect_of(position, copy_state(position, position->state), sender, orders, viewer);
	/* Orders that end a phase of sheets resolve it. */
	bool resolves = real.outcome == ORDERS_ENDED_PHASE && !position->game->views->in_turns;
	struct effect twin =
		effect_of(position, twin_of(position, viewer, resolves ? REDEAL_QUIET : REDEAL_ALL),
			  sender, orders, viewer);
	const char *leak = leak_in_one(real, before, is_from_a_rival);

	leak = leak ? leak : leak_in_one(twin, before, is_from_a_rival);
	found.leak = leak ? leak : leak_between(real, twin, sender == viewer);
	if (found.leak && !expects_leak)
		fail_msg("%s: %s for viewer %d when %d sends \"%s\"\n%s%s---\n%s%s",
			 position->game->id, found.leak, viewer, sender,
			 strings_join(position->arena, orders, "; "), real.heard, real.view,
			 twin.heard, twin.view);
}

/* Mostly one who has orders to give. */
static viewer_t any_sender(const struct played_position *position)
{
	viewer_t sender = any_viewer(position);

	if (sender == VIEWER_PUBLIC && game_takes_masters_orders(position->game))
		return VIEWER_GM;
	for (int i = 0; sender == VIEWER_PUBLIC || (i < 8 && !is_awaited(position, sender)); i++)
		sender = any_viewer(position);
	return sender;
}

static struct strings any_orders(const struct played_position *position, viewer_t sender)
{
	struct arena *arena = position->arena;
	const struct game_views *views = position->game->views;
	struct stream *random = position->bot_random;
	/* Another's menus hold orders that only some may give, and so could probe secrets. */
	viewer_t author = stream_below(random, 4) ? sender : any_sender(position);
	const struct game_view *view = position->game->rules->view(arena, position->state, author);
	struct strings moves = views->in_turns ? views->moves(arena, view) : (struct strings){0};

	if (moves.count)
		return orders_split(arena, moves.items[stream_below(random, moves.count)]);
	if (views->in_turns && stream_below(random, 2))
		return orders_split(arena, RESIGNATION);
	return random_orders(arena, views->menus(arena, view), random);
}

static void inspect(const struct played_position *position)
{
	for (int i = 0; i < TRIES && !(expects_leak && found.leak); i++) {
		viewer_t sender = any_sender(position);
		viewer_t viewer = viewer_is_seat(sender) && i % 2 ? sender : any_viewer(position);
		struct strings orders = any_orders(position, sender);

		/* Where all that the menus offer is legal, few orders would be refused otherwise.
		 */
		if (i == TRIES - 1)
			PUSH(position->arena, orders, "no such order");
		if (orders.count)
			try_on_twins(position, sender, orders, viewer);
	}
}

static void orders_tell_a_viewer_no_secret(void **state)
{
	(void)state;
	expects_leak = false;
	FOR_EACH_GAME (game) {
		found = (struct findings){0};
		assert_played_with_twins(game, 2, inspect);
		if (!game->rules->redeal)
			continue;
		assert_some(game, found.own_refused);
		assert_some(game, found.own_taken);
		assert_some(game, found.others_taken);
	}
}

static enum leak {
	EVENT_BY_A_SECRET,
	URGENCY_BY_A_SECRET,
	OUTCOME_BY_A_SECRET,
	REFUSAL_BY_A_SECRET,
	EVENT_FOR_A_REFUSAL,
	EVENT_FOR_ALL_ORDERS,
} planted;

static enum outcome leaky_apply(struct arena *arena, struct game_state *state, viewer_t sender,
				struct strings orders, const struct chance *chance,
				struct events *events, struct refusal *refusal)
{
	bool bit = secret_bit(arena, honest, state);
	enum outcome outcome = honest->apply(arena, state, sender, orders, chance, events, refusal);
	struct event event = {AUDIENCE_ALL, MESSAGE(arena, "refusal.over")};

	if (outcome == ORDERS_REFUSED) {
		if (planted == REFUSAL_BY_A_SECRET && bit)
			refusal->reason = event.message;
		if (planted == EVENT_FOR_A_REFUSAL)
			PUSH(arena, *events, event);
		return outcome;
	}
	if (planted == OUTCOME_BY_A_SECRET && bit)
		return outcome == ORDERS_TAKEN ? ORDERS_ENDED_PHASE : ORDERS_TAKEN;
	if (planted == EVENT_FOR_ALL_ORDERS)
		PUSH(arena, *events, event);
	/* These two go to the sender alone, whom only a twin can show to have heard too much. */
	event.audience = viewer_is_seat(sender) ? AUDIENCE_OF(sender) : AUDIENCE_NONE;
	event.urgency = bit ? WITH_TALK : WITH_NEXT_MAIL;
	if (planted == URGENCY_BY_A_SECRET || (planted == EVENT_BY_A_SECRET && bit))
		PUSH(arena, *events, event);
	return outcome;
}

static void leak_on_applying(struct game_rules *rules)
{
	rules->apply = leaky_apply;
}

/* The random game itself is played by the honest rules. */
static void inspect_with_leak(const struct played_position *position)
{
	struct played_position leaky = *position;

	leaky.game = game_with(position->arena, position->game, leak_on_applying);
	if (!honest->is_over(position->state))
		inspect(&leaky);
}

static void planted_leaks_are_found(void **state)
{
	static const char *const leaks[] = {
		[EVENT_BY_A_SECRET] = "the events differ",
		[URGENCY_BY_A_SECRET] = "the events differ",
		[OUTCOME_BY_A_SECRET] = "the outcome differs",
		[REFUSAL_BY_A_SECRET] = "the refusal differs",
		[EVENT_FOR_A_REFUSAL] = "refused orders make events",
		[EVENT_FOR_ALL_ORDERS] = "secret orders are heard",
	};

	(void)state;
	expects_leak = true;
	FOR_EACH_GAME (game) {
		honest = game->rules;
		for (size_t i = 0; honest->redeal && i < COUNT_OF(leaks); i++) {
			planted = (enum leak)i;
			/* A move in turns always shows. */
			if (planted == EVENT_FOR_ALL_ORDERS && game->views->in_turns)
				continue;
			found = (struct findings){0};
			for (int games = 1; games <= 4 && !found.leak; games *= 2)
				play_game_at_random(game, games, inspect_with_leak);
			if (!found.leak)
				fail_msg("%s: it is not found that %s", game->id, leaks[i]);
			assert_string_equal(found.leak, leaks[i]);
		}
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		UNIT(orders_tell_a_viewer_no_secret),
		UNIT(planted_leaks_are_found),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
