#include "duel.h"

#include "i18n/format.h"
#include "referee/match.h"
#include "store/people/api_tokens.h"

#define MOVES_TRIED 20
#define GAMES_TRIED 50

/* Random play is aimless, and must not be drawn for that. */
const struct duel_terms usual_duel = {"vorcept", 2, "quiet=10000"};

static struct match copy_of(struct arena *arena, const struct match *match)
{
	const struct game_rules *rules = match->match_setup.game->rules;
	struct facts facts = rules->write(arena, match->state);
	const struct message *wrong = NULL;
	struct match copy = *match;

	copy.arena = arena;
	copy.state = rules->read(arena, &match->match_setup.setup, &facts, &wrong);
	if (!copy.state)
		rig_fail("%s", message_words(arena, wrong, NULL));
	return copy;
}

/* Fails if all the moves that it tries would end the game. */
static bool play_one(struct match *match, struct stream *bot_random, struct action *action)
{
	const struct game *game = match->match_setup.game;
	struct arena *arena = match->arena;
	seat_t seat = audience_first_seat(match_phase_info(match).awaited);
	struct strings moves =
		game->views->moves(arena, game->rules->view(arena, match->state, seat));

	for (int tries = 0; tries < MOVES_TRIED && moves.count; tries++) {
		struct strings order = {&moves.items[stream_below(bot_random, moves.count)], 1};
		struct match trial = copy_of(arena, match);
		struct refusal refusal;

		if (match_apply(&trial, seat, order, NULL, &refusal) == ORDERS_REFUSED)
			rig_fail("a listed move is refused: %s", order.items[0]);
		if (!match_is_over(&trial)) {
			*action = (struct action){seat, match->chance.phase_id, order.items[0]};
			*match = trial;
			return true;
		}
	}
	return false;
}

static bool draw_actions(struct arena *keeper, struct duel *duel,
			 const struct match_setup *match_setup, size_t wanted,
			 struct stream *bot_random)
{
	struct arena *arena = arena_new();
	struct match match = match_start(arena, match_setup, NULL);
	struct action action;
	bool is_whole = false;

	duel->actions.count = 0;
	while (!is_whole && play_one(&match, bot_random, &action)) {
		action.order = text_copy(keeper, action.order);
		PUSH(keeper, duel->actions, action);
		is_whole =
			duel->actions.count >= wanted && match.chance.phase_id != action.phase_id;
	}
	arena_free(arena);
	return is_whole;
}

/* Each is the example of a choice in the seat's first menu. */
static void draw_changes(struct arena *keeper, struct duel *duel, const struct table *table,
			 size_t wanted, struct stream *bot_random)
{
	struct menus menus[3];

	FOR_EACH_SEAT (seat, 2)
		menus[seat] = table->game->views->menus(table->arena, table_view(table, seat));
	while (duel->actions.count < wanted) {
		seat_t seat = 1 + (seat_t)stream_below(bot_random, 2);
		const struct menu *menu = menus[seat].items;
		const char *order =
			menu->choices.items[duel->actions.count % menu->choices.count].example;

		PUSH(keeper, duel->actions,
		     (struct action){seat, table->row.phase_id, text_copy(keeper, order)});
	}
}

struct duel *duel_add(struct subject *subject, const struct duel_terms *terms, size_t actions)
{
	struct duel *duel = NEW(subject->arena, struct duel);
	struct transaction *transaction = transaction_begin(&subject->service);

	duel->number = subject->games;

	const struct table *table =
		subject_add_game(subject, transaction, terms->game, terms->seats, terms->options);
	struct match_setup match_setup = {table->game, table->setup};
	struct stream bot_random =
		chance_stream(&(struct chance){seed_of_number(duel->number)}, "bench");

	FOR_EACH_SEAT (seat, 2)
		duel->tokens[seat] = text_copy(
			subject->arena,
			api_token_add(transaction->db, table_seat(table, seat)->person_id, NULL));
	if (!table->game->views->in_turns)
		draw_changes(subject->arena, duel, table, actions, &bot_random);
	for (int tries = 1; table->game->views->in_turns &&
			    !draw_actions(subject->arena, duel, &match_setup, actions, &bot_random);
	     tries++)
		if (tries == GAMES_TRIED)
			rig_fail("no random game lasts %zu actions", actions);
	subject_commit(transaction);
	return duel;
}
