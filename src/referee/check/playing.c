#include "referee/check/playing.h"

#include <string.h>
#include <time.h>

#include "games/lua/orders.h"
#include "referee/check/audiences.h"
#include "referee/check/coverage.h"
#include "referee/check/steps.h"
#include "referee/check/views.h"
#include "referee/check/wording.h"

#define MOST_PHASES 2000
/* Of a game that need not end, or that is known not to. */
#define SHORT_GAME 40
#define LONGEST_REPLAY 200
/* So many phases of a game are all inspected, and later ones ever more seldom. */
#define INSPECTED_PHASES 6
#define RESIGNATION_ODDS 60

/* A message, or with no seat a deadline. */
struct move {
	seat_t seat;
	struct strings orders;
};

struct play {
	struct trial trial;
	const struct game_plan *plan;
	struct arena *arena; /* for the whole game */
	LIST_OF(struct move) moves;
	audience_t resigned;
};

double processor_seconds(void)
{
	return (double)clock() / CLOCKS_PER_SEC;
}

static const char *move_line(struct arena *arena, struct move move)
{
	struct buffer line = {arena};

	if (!move.seat)
		return "deadline";
	/* An order's text runs to the end of its line. */
	for (size_t i = 0; i < move.orders.count; i++) {
		if (!i || strchr(move.orders.items[i - 1], ':'))
			buffer_format(&line, "%s%d: ", i ? "\n" : "", move.seat);
		else
			buffer_add(&line, "; ");
		buffer_add(&line, move.orders.items[i]);
	}
	return buffer_text(&line);
}

static const char *position_text(struct arena *arena, const struct match *match)
{
	struct facts facts = match->match_setup.game->rules->write(arena, match->state);

	return facts_write(arena, &facts);
}

static void inspect_tellings(struct trial *trial)
{
	struct arena *arena = trial->match.arena;

	FOR_EACH (telling, trial_state(trial)->told)
		inspect_words(trial, telling->event.message, place_in_words(arena, telling->place),
			      "show gm");
}

/* Fails, having reported why, if the move is refused or the script fails. */
static bool make_move(struct play *play, struct move move)
{
	struct trial *trial = &play->trial;
	struct match *match = &trial->match;
	struct arena *arena = match->arena;
	const char *line = move_line(arena, move);
	struct refusal refusal = {0};
	struct move kept = {move.seat};

	if (move.seat) {
		if (match_apply(match, move.seat, move.orders, NULL, &refusal))
			refusal.reason = NULL;
	} else {
		match->match_setup.game->rules->resolve(arena, match->state, &match->chance,
							&(struct events){0});
	}
	if (trial_has_failed(
		    trial,
		    move.seat ? MESSAGE(arena, "checker.in-order",
					ARG_TEXT("order", strings_join(arena, move.orders, "; ")))
			      : MESSAGE(arena, "checker.in-resolve"),
		    line))
		return false;
	if (refusal.reason) {
		trial_report(trial, WEIGHT_FAULT, "refused", NULL,
			     MESSAGE(arena, "checker.offered-but-refused",
				     ARG_TEXT("order", strings_join(arena, move.orders, "; ")),
				     ARG_MESSAGE("reason", refusal.reason)),
			     line);
		return false;
	}
	match->chance.phase_id += !move.seat;
	buffer_format(&trial->history, "%s\n", line);
	FOR_EACH (order, move.orders)
		PUSH(play->arena, kept.orders, text_copy(play->arena, *order));
	PUSH(play->arena, play->moves, kept);
	return true;
}

static struct strings bots_orders(struct trial *trial, seat_t seat)
{
	struct arena *arena = trial->match.arena;
	struct strings orders = match_bot_orders(&trial->match, seat, 0);

	if (trial_has_failed(trial,
			     MESSAGE(arena, "checker.in-bot",
				     ARG_MESSAGE("viewer", viewer_words(arena, seat))),
			     text_format(arena, "bot %d", seat))) {
		tally_add(trial->check, "broken", "bot");
		inspect_reads(trial, seat, "bot");
	}
	return orders;
}

/* Gives none if the script fails. */
static struct strings random_orders(struct trial *trial, seat_t seat)
{
	struct arena *arena = trial->match.arena;
	struct strings orders = script_random_orders(
		arena, state_view(arena, trial_state(trial), seat), &trial->random);

	if (trial_has_failed(trial,
			     MESSAGE(arena, "checker.in-menus",
				     ARG_MESSAGE("viewer", viewer_words(arena, seat))),
			     text_format(arena, "show %d", seat)))
		inspect_reads(trial, seat, "random_bot");
	return orders;
}

/* Random play resigns only if it finds nothing else, and passes likewise. */
static bool reports_no_order(struct trial *trial, seat_t seat, struct strings orders)
{
	struct arena *arena = trial->match.arena;
	bool in_turns = trial->check->game->views->in_turns;

	if (!strings_contain(orders, in_turns ? RESIGNATION : EMPTY_SHEET) ||
	    legal_examples(trial, seat).count)
		return false;
	trial_report(trial, in_turns ? WEIGHT_FAULT : WEIGHT_NOTE, "no order", NULL,
		     MESSAGE(arena, in_turns ? "checker.no-move" : "checker.no-order",
			     ARG_NUMBER("seat", seat)),
		     text_format(arena, "facts gm\nshow %d", seat));
	return in_turns;
}

static void fill_in_text(struct arena *arena, struct strings orders)
{
	FOR_EACH (order, orders)
		if (text_ends(*order, ": text"))
			*order = text_format(arena, "%.*s: %s", (int)strcspn(*order, ":"), *order,
					     TYPED_TEXT);
}

/* Gives no orders for a seat that stays silent. Fails if the game cannot go on. */
static bool choose_orders(struct play *play, seat_t seat, struct strings *orders)
{
	struct trial *trial = &play->trial;
	const struct position *position = &trial_state(trial)->position;
	enum style style = play->plan->style;
	static const char *resignation = RESIGNATION;

	*orders = (struct strings){0};
	if (style == STYLE_MIXED) {
		size_t mood = trial_draw(trial, 10);

		if (position->turn && !trial_draw(trial, RESIGNATION_ODDS)) {
			audience_add(&play->resigned, seat);
			*orders = (struct strings){&resignation, 1};
			return true;
		}
		style = mood < 1   ? STYLE_SILENT
			: mood < 3 ? STYLE_MIXED
			: mood < 6 ? STYLE_BOT
				   : STYLE_RANDOM;
	}
	if (style == STYLE_SILENT)
		return true;

	struct strings examples = style == STYLE_MIXED ? legal_examples(trial, seat) : *orders;

	if (examples.count)
		*orders = (struct strings){&examples.items[trial_draw(trial, examples.count)], 1};
	else if (style == STYLE_BOT && trial->check->script->has_bot &&
		 !tally_of(trial->check, "broken", "bot"))
		*orders = bots_orders(trial, seat);
	else if (reports_no_order(trial, seat, *orders = random_orders(trial, seat)))
		return false;
	fill_in_text(trial->match.arena, *orders);
	return orders->count;
}

static void inspect_position(struct trial *trial)
{
	const struct position *position = &trial_state(trial)->position;
	seat_t awaited = trial_any_seat(trial, position->awaited);
	seat_t any = trial_any_seat(trial, audience_up_to(position->setup.seats));

	inspect_view(trial, trial_draw(trial, 3) ? VIEWER_PUBLIC : VIEWER_GM);
	if (awaited)
		inspect_view(trial, awaited);
	if (any != awaited && !audience_has(position->awaited, any))
		inspect_view(trial, any);
	inspect_audiences(trial, VIEWER_PUBLIC);
	inspect_audiences(trial, any);
}

static bool play_phase(struct play *play, bool is_inspected)
{
	struct trial *trial = &play->trial;
	struct arena *arena = trial->match.arena;
	struct position position = trial_state(trial)->position;
	/* Some look at the phase as it opens, and others with the orders in. */
	bool looks_late = !position.turn && trial_draw(trial, 2);
	struct move move = {0};

	if (is_inspected && !looks_late)
		inspect_position(trial);
	FOR_EACH_SEAT_IN (seat, position.awaited) {
		struct strings orders;

		if (!choose_orders(play, seat, &orders))
			return false;
		if (orders.count && position.turn)
			move = (struct move){seat, orders};
		else if (orders.count && !make_move(play, (struct move){seat, orders}))
			return false;
	}
	if (is_inspected && looks_late)
		inspect_position(trial);

	struct step step = {state_copy(arena, trial_state(trial)), trial->match.chance, move.seat,
			    move.orders};

	if (!make_move(play, move))
		return false;
	inspect_tellings(trial);
	if (is_inspected)
		inspect_step(trial, &step);
	if (!audience_within(play->resigned, trial_state(trial)->position.out) &&
	    !match_is_over(&trial->match))
		trial_report(trial, WEIGHT_FAULT, "resigned",
			     place_of_text(trial->check, arena, ".out ="),
			     MESSAGE(arena, "checker.resigned-is-back"), "facts gm");
	return true;
}

/* Goes on from the stored form, as a service does, and so can free the last phase's memory. */
static bool reload(struct trial *trial)
{
	struct match *match = &trial->match;
	struct arena *arena = arena_new();
	const char *stored = position_text(arena, match);
	struct facts facts = {0};
	const struct message *wrong = facts_read(arena, stored, &facts);
	struct match loaded = {arena, match->match_setup, NULL, match->chance};

	if (!wrong)
		loaded.state = match->match_setup.game->rules->read(
			arena, &match->match_setup.setup, &facts, &wrong);
	if (loaded.state && text_equal(position_text(arena, &loaded), stored)) {
		arena_free(match->arena);
		*match = loaded;
		return true;
	}
	trial_report(
		trial, WEIGHT_FAULT, "stored", NULL,
		MESSAGE(arena, "checker.not-stored",
			ARG_MESSAGE("reason", wrong ? wrong : MESSAGE(arena, "checker.differs"))),
		"facts gm");
	arena_free(arena);
	return false;
}

/* As `verify` does, this goes from the seed and the orders, and stores nothing on the way. */
static void replay(struct play *play)
{
	struct trial *trial = &play->trial;
	struct match again = match_start(arena_new(), &play->plan->setup, NULL);
	struct arena *arena = again.arena;
	bool is_same = !match_take_failure(arena);
	struct refusal refusal;

	FOR_EACH (move, play->moves)
		is_same = is_same && (move->seat ? match_apply(&again, move->seat, move->orders,
							       NULL, &refusal) != ORDERS_REFUSED
						 : !match_resolve(&again, NULL));
	if (match_take_failure(arena) || !is_same ||
	    !text_equal(position_text(arena, &again), position_text(arena, &trial->match)))
		trial_report(trial, WEIGHT_FAULT, "replay", NULL, MESSAGE(arena, "checker.replay"),
			     "facts gm");
	arena_free(arena);
}

/* A script's own bot must end the game, but random play beside it need not. */
static enum weight weight_of_endless(const struct play *play)
{
	return play->trial.check->script->has_bot && play->plan->style != STYLE_BOT ? WEIGHT_NOTE
										    : WEIGHT_FAULT;
}

static enum ending play_out(struct play *play)
{
	struct trial *trial = &play->trial;
	struct match *match = &trial->match;
	const char *endless = weight_of_endless(play) == WEIGHT_FAULT ? "fault" : "note";
	bool is_short = play->plan->style == STYLE_SILENT || play->plan->may_be_long ||
			tally_of(trial->check, "endless", endless);

	for (cover_position(trial); !match_is_over(match); cover_position(trial)) {
		int64_t phase = match->chance.phase_id;

		if (processor_seconds() > play->plan->stop_at)
			return ENDED_FOR_TIME;
		if (is_short && phase > SHORT_GAME)
			return ENDED_EARLY;
		if (phase > MOST_PHASES) {
			tally_add(trial->check, "endless", endless);
			trial_report(trial, weight_of_endless(play), "endless", NULL,
				     MESSAGE(match->arena,
					     weight_of_endless(play) == WEIGHT_FAULT
						     ? "checker.endless"
						     : "checker.endless-at-random",
					     ARG_NUMBER("n", MOST_PHASES)),
				     "facts gm");
			return ENDED_EARLY;
		}
		tally_add(trial->check, "made", "phases");
		if (!play_phase(play, trial_draw(trial, phase) < INSPECTED_PHASES) ||
		    !reload(trial))
			return ENDED_BY_FAULT;
	}
	inspect_position(trial);
	return ENDED_BY_RULES;
}

enum ending play_and_inspect(struct check *check, const struct game_plan *plan)
{
	struct play play = {.plan = plan, .arena = arena_new()};
	struct trial *trial = &play.trial;
	enum ending ending = ENDED_BY_FAULT;

	*trial = (struct trial){
		check, match_start(arena_new(), &plan->setup, NULL), plan->terms, {play.arena}};
	trial->random = chance_stream(&trial->match.chance, "check");
	if (!trial_has_failed(trial, MESSAGE(play.arena, "checker.in-start"), "")) {
		inspect_tellings(trial);
		inspect_step(trial, &(struct step){.chance = {trial->match.chance.seed}});
		ending = play_out(&play);
	}
	if (ending != ENDED_BY_FAULT && trial->match.chance.phase_id <= LONGEST_REPLAY)
		replay(&play);
	arena_free(trial->match.arena);
	arena_free(play.arena);
	return ending;
}
