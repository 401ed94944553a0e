/*
 * A night of Mafia comes out the same however its orders arrive and its players are seated, as long
 * as those between whom the rulebook breaks a tie keep their order.
 */
#include <glib.h>

#include "games/kit/orders.h"
#include "games/mafia/mafia.h"
#include "games/random_cast.h"
#include "unit/unit.h"

#define SEATS 10
#define MOST_ORDERS (SEATS * 5)
#define NIGHTS 60 /* of each theme */

/* A night by player, so that seats and turns to send can be changed. Players count from 1. */
struct plan {
	struct strings entries;
	struct planned {
		int player, targets[2];
		const char *ability;
		bool has_text, is_at_dawn;
	} orders[MOST_ORDERS];
	int order_count;
	set_t seated_after[SEATS + 1]; /* the later players with whom each has a tie */
};

struct arrangement {
	int seats[SEATS]; /* both index and value count from 0 */
	int turns[MOST_ORDERS];
};

/* How many nights had each kind of tie, and in how many it changed the outcome. */
struct coverage {
	int moves, guards, heirs, lots, deaths, ties_that_mattered;
};

static struct arrangement as_listed(void)
{
	struct arrangement plain;

	for (int i = 0; i < MOST_ORDERS; i++)
		plain.turns[i] = i;
	memcpy(plain.seats, plain.turns, sizeof plain.seats);
	return plain;
}

static struct match seated(struct arena *arena, const struct plan *plan, const int seats[SEATS])
{
	const char *entries[SEATS];

	for (int player = 0; player < SEATS; player++)
		entries[seats[player]] = plan->entries.items[player];
	return mafia_started(
		arena, text_format(arena, "mafia players=%d deal=listed start=night cast=%s", SEATS,
				   strings_join(arena, (struct strings){entries, SEATS}, ", ")));
}

/* Mostly among a few, so that the actions run into each other. */
static int any_target(set_t targets, struct stream *stream)
{
	set_t near = targets & mf_first(SEATS / 2) && stream_below(stream, 4)
			     ? targets & mf_first(SEATS / 2)
			     : targets;

	return mf_member(near, (int)stream_below(stream, mf_size(near)));
}

/* Where the latest order stands, only one is given. What is compulsive is left to the lot. */
static void plan_stage(struct plan *plan, const struct match *match, struct stream *stream)
{
	struct strings teams = {0};

	FOR_EACH_SEAT (player, SEATS) {
		const struct mf_view *view = mafia_view(match, player);
		bool has_acted = false;

		FOR_EACH (power, view->powers) {
			const struct ability *ability = &power->ability;
			struct planned order = {player, .ability = ability->name,
						mf_takes_text(ability), view->stage == DAWN};

			if (!power->is_ready || mf_is(ability, COMPULSIVE) ||
			    (ability->is_shared ? strings_contain(teams, view->teams[player])
						: has_acted))
				continue;
			for (int i = 0; i < mf_target_count(ability); i++)
				order.targets[i] = any_target(
					power->targets & ~ONLY(order.targets[0]), stream);
			if (ability->is_shared)
				PUSH(match->arena, teams, view->teams[player]);
			has_acted |= !ability->is_shared && HAS(view->traits, ONE_ACTION);
			plan->orders[plan->order_count++] = order;
		}
	}
}

static void plan_orders(struct arena *arena, struct plan *plan, struct stream *stream)
{
	struct match match = seated(arena, plan, as_listed().seats);

	plan_stage(plan, &match, stream);
	match_resolve(&match, NULL);
	if (mafia_view(&match, VIEWER_PUBLIC)->stage == DAWN)
		plan_stage(plan, &match, stream);
}

/* Nothing but deaths is told to all, and nothing brings on a mail of its own. */
static void assert_discreet(struct arena *arena, struct events events)
{
	struct strings public =
		text_words(arena, "mafia.event.died mafia.event.role mafia.event.no-death");

	FOR_EACH (event, events) {
		assert_int_equal(event->urgency, WITH_NEXT_MAIL);
		assert_int_equal(audience_size(event->audience), 1);
		assert_true(!audience_is_public(event->audience) ||
			    strings_contain(public, event->message->id));
	}
}

static void send_orders(struct match *match, const struct plan *plan, const struct arrangement *how,
			bool is_dawn)
{
	struct arena *arena = match->arena;
	struct refusal refusal;

	for (int turn = 0; turn < plan->order_count; turn++) {
		const struct planned *order = &plan->orders[how->turns[turn]];
		const char *line = text_format(arena, "use %s", order->ability);

		if (order->is_at_dawn != is_dawn)
			continue;
		for (int i = 0; i < 2 && order->targets[i]; i++)
			line = text_format(arena, "%s %d", line,
					   how->seats[order->targets[i] - 1] + 1);
		line = text_format(arena, "%s%s", line, order->has_text ? ": hello" : "");
		assert_int_equal(match_apply(match, how->seats[order->player - 1] + 1,
					     (struct strings){&line, 1}, NULL, &refusal),
				 ORDERS_TAKEN);
	}
}

static struct match played(struct arena *arena, const struct plan *plan,
			   const struct arrangement *how)
{
	struct match match = seated(arena, plan, how->seats);
	struct events events = {0};

	send_orders(&match, plan, how, false);
	match_resolve(&match, &events);
	if (mafia_view(&match, VIEWER_PUBLIC)->stage == DAWN) {
		send_orders(&match, plan, how, true);
		match_resolve(&match, &events);
	}
	assert_discreet(arena, events);
	return match;
}

/* The same words, with each seat's number changed to its player's. */
static const char *by_player(struct arena *arena, const char *text, const int seats[SEATS])
{
	struct strings words = text_words(arena, text ? text : "");
	set_t players = 0;
	int seat;

	while (words_take_number(&words, 1, SEATS, &seat))
		for (int player = 0; player < SEATS; player++)
			players |= seats[player] + 1 == seat ? ONLY(player + 1) : 0;
	return players ? mf_set_text(arena, players) : strings_join(arena, words, " ");
}

static set_t both(struct seat_pair pair)
{
	return (ONLY(pair.first) | ONLY(pair.second)) & ~ONLY(0);
}

/* Which of two kills a doctor stopped makes no difference, and nor does the order of a gun's shots.
 */
static void describe_actions(struct buffer *text, const struct mf_view *all, seat_t seat,
			     const int seats[SEATS])
{
	struct strings kill_fates = text_split(text->arena, "protected,guarded,shrugged off", ',');

	FOR_EACH (row, all->report)
		if (row->seat == seat && row->aims.first && !text_equal(row->name, "paranoia"))
			buffer_format(
				text, ", %s on %s %s", row->name,
				by_player(text->arena, mf_set_text(text->arena, both(row->targets)),
					  seats),
				strings_contain(kill_fates, row->fate) ? "worked" : row->fate);
}

static const char *outcome(const struct match *match, const int seats[SEATS])
{
	struct arena *arena = match->arena;
	const struct mf_view *all = mafia_view(match, VIEWER_GM);
	struct buffer text = {arena};

	for (int player = 0; player < SEATS; player++) {
		seat_t seat = seats[player] + 1;
		const struct mf_view *own = mafia_view(match, seat);

		buffer_format(&text, "%s in %s%s%s, found %s, loves %s, spent", all->roles[seat],
			      all->teams[seat], HAS(all->dead, seat) ? ", dead" : "",
			      HAS(all->silenced, seat) ? ", silenced" : "",
			      by_player(arena, all->results[seat], seats),
			      by_player(arena, mf_set_text(arena, own->lovers[seat]), seats));
		FOR_EACH (power, own->powers)
			if (power->ability.modifiers.uses && !power->ability.is_shared)
				buffer_format(&text, " %d", power->spent);
		describe_actions(&text, all, seat, seats);
		buffer_format(&text, ", in %zu channels\n", own->channels.count);
	}
	return buffer_text(&text);
}

/* A lot goes by the seat. So what it drew is ordered outright, which must come to the same. */
static bool order_the_lots(struct arena *arena, struct plan *plan, const struct mf_view *all)
{
	struct match match = seated(arena, plan, as_listed().seats);
	int before = plan->order_count;

	FOR_EACH_SEAT (player, SEATS) {
		const struct mf_view *view = mafia_view(&match, player);

		FOR_EACH (power, view->powers) {
			const struct ability *ability = &power->ability;
			bool aims = mf_target_count(ability);

			FOR_EACH (row, all->report)
				if (mf_is(ability, COMPULSIVE) && row->seat == player &&
				    text_equal(row->name, ability->name))
					plan->orders[plan->order_count++] = (struct planned){
						player,
						{aims ? row->aims.first : 0, row->aims.second},
						ability->name,
						.is_at_dawn = ability->moment == BEFORE_DAWN};
		}
	}
	return plan->order_count > before;
}

static bool is_move(const struct outcome_row *row)
{
	return text_equal(row->name, "swap") || text_equal(row->name, "redirect");
}

/* Two moves of a kind that meet, or that a third could bring together. */
static bool moves_tie(const struct mf_view *all, const struct outcome_row *one,
		      const struct outcome_row *other)
{
	int moves = 0;

	FOR_EACH (row, all->report)
		moves += is_move(row);
	return is_move(one) && text_equal(one->name, other->name) &&
	       (moves > 2 ||
		((both(one->aims) | ONLY(one->seat)) & (both(other->aims) | ONLY(other->seat))));
}

static bool guards_tie(const struct outcome_row *one, const struct outcome_row *other)
{
	return text_equal(one->name, "guard") && text_equal(other->name, "guard") &&
	       one->targets.first == other->targets.first;
}

static void find_ties(struct plan *plan, const struct mf_view *all, struct coverage *coverage)
{
	bool has_moves = false, has_guards = false, has_heir = false;

	FOR_EACH (one, all->report) {
		FOR_EACH (other, all->report) {
			if (one->seat >= other->seat)
				continue;
			if (moves_tie(all, one, other) || guards_tie(one, other))
				plan->seated_after[one->seat] |= ONLY(other->seat);
			has_moves |= moves_tie(all, one, other);
			has_guards |= guards_tie(one, other);
		}
	}
	FOR_EACH_IN (heir, all->living) {
		set_t dead = 0;

		FOR_EACH_IN (seat, strstr(plan->entries.items[heir - 1], "Backup") ? all->dead : 0)
			dead |= text_equal(all->teams[seat], all->teams[heir]) ? ONLY(seat) : 0;
		FOR_EACH_IN (seat, dead)
			plan->seated_after[seat] |= dead & ~mf_first(seat);
		has_heir |= mf_size(dead) > 1;
	}
	coverage->moves += has_moves;
	coverage->guards += has_guards;
	coverage->heirs += has_heir;
}

static struct arrangement rearranged(const struct plan *plan, struct stream *stream)
{
	struct arrangement how = as_listed();

	stream_shuffle(stream, how.turns, plan->order_count);
	stream_shuffle(stream, how.seats, SEATS);
	for (bool has_changed = true; has_changed;) {
		has_changed = false;
		FOR_EACH_SEAT (player, SEATS) {
			FOR_EACH_IN (later, plan->seated_after[player]) {
				int first = how.seats[player - 1], second = how.seats[later - 1];

				has_changed |= first > second;
				how.seats[player - 1] = MIN(first, second);
				how.seats[later - 1] = MAX(first, second);
			}
		}
	}
	return how;
}

/* A quarter of the roles are from the whole library, and the rest from the theme. */
static struct strings themed_cast(struct arena *arena, const char *theme, struct stream *stream)
{
	struct strings library = library_roles(arena), own = text_split(arena, theme, ','),
		       roles = {0};

	while (roles.count < SEATS) {
		struct strings from = *theme && stream_below(stream, 4) ? own : library;

		PUSH(arena, roles, from.items[stream_below(stream, from.count)]);
	}
	return random_cast(arena, roles, stream);
}

static void assert_same_lines(struct arena *arena, const char *text, const char *expected)
{
	struct strings lines = text_split(arena, text, '\n'),
		       wanted = text_split(arena, expected, '\n');

	for (size_t i = 0; i < lines.count; i++)
		if (!text_equal(lines.items[i], wanted.items[i]))
			fail_msg("player %zu became: %s\nin place of:\n%s", i + 1, lines.items[i],
				 expected);
}

static void check_night(struct arena *arena, const char *theme, int seed, struct coverage *coverage)
{
	struct stream stream = chance_stream(&(struct chance){seed_of_number(seed)}, theme);
	struct plan plan = {themed_cast(arena, theme, &stream)};
	struct arrangement how = as_listed();

	plan_orders(arena, &plan, &stream);

	struct match match = played(arena, &plan, &how);
	const struct mf_view *all = mafia_view(&match, VIEWER_GM);
	const char *expected = outcome(&match, how.seats);
	int ties = coverage->moves + coverage->guards + coverage->heirs;

	coverage->lots += order_the_lots(arena, &plan, all);
	coverage->deaths += all->dead != 0;
	find_ties(&plan, all, coverage);
	how = rearranged(&plan, &stream);
	match = played(arena, &plan, &how);
	assert_same_lines(arena, outcome(&match, how.seats), expected);
	if (coverage->moves + coverage->guards + coverage->heirs == ties)
		return;
	for (int player = 0; player < SEATS; player++)
		how.seats[player] = SEATS - 1 - how.seats[player];
	match = played(arena, &plan, &how);
	coverage->ties_that_mattered += !text_equal(outcome(&match, how.seats), expected);
}

static void a_night_depends_on_neither_arrival_nor_seating(void **state)
{
	static const char *const themes[] = {
		"",
		"Roleblocker,Jailkeeper,Alien,Rolestopper,Commuter,Bus Driver,Redirector,Vigilante,Watcher",
		"Bus Driver,Bus Driver,Redirector,Redirector,Roleblocker,Vigilante,Tracker",
		"Bodyguard,Bodyguard,Vigilante,Vigilante,Doctor,Babysitter,Shield,Hider,Bulletproof,Strongman",
		"Universal Backup,Vigilante,Compulsive Vigilante,Compulsive Redirector,Compulsive Bodyguard,Cop",
	};
	const char *asked = getenv("MAFIA_NIGHTS");
	int nights = asked ? (int)strtol(asked, NULL, 10) : NIGHTS;
	struct coverage seen = {0};

	(void)state;
	for (size_t i = 0; i < nights * COUNT_OF(themes); i++) {
		struct arena *arena = arena_new();

		check_night(arena, themes[i % COUNT_OF(themes)], (int)i, &seen);
		arena_free(arena);
	}
	print_message(
		"ties of moves %d, of guards %d, for heirs %d, that mattered %d; lots %d; deaths %d\n",
		seen.moves, seen.guards, seen.heirs, seen.ties_that_mattered, seen.lots,
		seen.deaths);
	assert_true(MIN(MIN(seen.moves, seen.guards), MIN(seen.heirs, seen.lots)) >= nights / 10);
	assert_true(seen.ties_that_mattered >= nights / 4 && seen.deaths >= 2 * nights);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		UNIT(a_night_depends_on_neither_arrival_nor_seating),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
