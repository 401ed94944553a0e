#include "games/kit/search.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

/* Replies that have lately been best are tried first, since one often answers many turns. */
#define KILLERS 4

/* The working space for one move of a turn. */
struct level {
	void *position; /* after the move */
	search_move *moves;
	search_move killers[KILLERS]; /* the latest first */
};

struct candidate {
	struct search_turn turn;
	uint32_t lot; /* decides between turns of equal worth */
};

struct search {
	struct arena *arena;
	const struct search_rules *rules;
	struct stream *bot_random;
	seat_t seat;
	int64_t spent, budget;
	struct level own[SEARCH_TURN_MOVES], reply[SEARCH_TURN_MOVES];
	LIST_OF(struct candidate) candidates;
};

static bool step(struct search *search, struct level *level, const void *from, search_move move)
{
	search->spent++;
	memcpy(level->position, from, search->rules->position_size);
	return search->rules->play(level->position, move);
}

/* Adds every way to finish the turn. Returns true, and stops, at one that wins. */
static bool gather(struct search *search, const void *position, struct search_turn turn)
{
	struct level *level = &search->own[turn.count++];
	size_t count = search->rules->list(position, level->moves);

	for (size_t i = 0; i < count && search->spent < search->budget; i++) {
		turn.moves[turn.count - 1] = level->moves[i];
		if (!step(search, level, position, level->moves[i]) &&
		    turn.count < SEARCH_TURN_MOVES) {
			if (gather(search, level->position, turn))
				return true;
			continue;
		}
		turn.worth = search->rules->worth(level->position, search->seat);
		PUSH(search->arena, search->candidates,
		     (struct candidate){turn, stream_below(search->bot_random, UINT16_MAX + 1)});
		if (turn.worth == SEARCH_WON)
			return true;
	}
	return false;
}

static int best_first(const void *one, const void *other)
{
	const struct candidate *a = one, *b = other;

	if (a->turn.worth != b->turn.worth)
		return a->turn.worth > b->turn.worth ? -1 : 1;
	if (a->lot != b->lot)
		return a->lot < b->lot ? -1 : 1;
	return memcmp(a->turn.moves, b->turn.moves, sizeof a->turn.moves);
}

static void put_killers_first(struct level *level, size_t count)
{
	size_t placed = 0;

	for (size_t killer = 0; killer < KILLERS; killer++) {
		for (size_t i = placed; i < count; i++) {
			if (level->moves[i] != level->killers[killer])
				continue;
			level->moves[i] = level->moves[placed];
			level->moves[placed++] = level->killers[killer];
			break;
		}
	}
}

static void remember_killer(struct level *level, search_move move)
{
	size_t place = 0;

	while (place < KILLERS - 1 && level->killers[place] != move)
		place++;
	memmove(level->killers + 1, level->killers, place * sizeof move);
	level->killers[0] = move;
}

/* The worth after the best reply, or after any that brings it down to `floor`. */
static int worth_after_reply(struct search *search, const void *position, size_t depth, int floor)
{
	struct level *level = &search->reply[depth];
	size_t count = search->rules->list(position, level->moves), best = 0;
	int least = INT_MAX;

	put_killers_first(level, count);
	for (size_t i = 0; i < count && least > floor; i++) {
		bool ended = step(search, level, position, level->moves[i]);
		int worth = ended || depth + 1 == SEARCH_TURN_MOVES
				    ? search->rules->worth(level->position, search->seat)
				    : worth_after_reply(search, level->position, depth + 1, floor);

		if (worth < least) {
			least = worth;
			best = i;
		}
	}
	if (depth == 0 || least <= floor)
		remember_killer(level, level->moves[best]);
	return least;
}

static int try_turn(struct search *search, const void *position, const struct search_turn *turn,
		    int floor)
{
	for (size_t i = 0; i < turn->count; i++) {
		step(search, &search->own[i], position, turn->moves[i]);
		position = search->own[i].position;
	}

	seat_t next = search->rules->mover(position);

	return next && next != search->seat ? worth_after_reply(search, position, 0, floor)
					    : turn->worth;
}

static struct search_turn best_candidate(struct search *search, const void *position)
{
	struct search_turn best = {.worth = -SEARCH_WON};

	qsort(search->candidates.items, search->candidates.count, sizeof(struct candidate),
	      best_first);
	FOR_EACH (candidate, search->candidates) {
		bool lost = best.worth == -SEARCH_WON;

		/* A turn that has not been tried is better than one that is known to lose. */
		if (search->spent >= search->budget * (lost ? SEARCH_OVERDRAFT : 1))
			return lost && candidate->turn.worth > -SEARCH_WON ? candidate->turn : best;

		int worth = try_turn(search, position, &candidate->turn, best.worth);

		if (worth > best.worth || !best.count) {
			best = candidate->turn;
			best.worth = worth;
		}
	}
	return best;
}

static struct level level_new(struct arena *arena, const struct search_rules *rules)
{
	return (struct level){arena_alloc(arena, rules->position_size),
			      arena_alloc(arena, rules->most_moves * sizeof(search_move))};
}

struct search_turn search_best_turn(const struct search_rules *rules, const void *position,
				    int64_t budget, struct stream *bot_random)
{
	struct search search = {arena_new(), rules, bot_random, rules->mover(position),
				.budget = budget};
	struct search_turn best = {0};

	for (size_t i = 0; i < SEARCH_TURN_MOVES; i++) {
		search.own[i] = level_new(search.arena, rules);
		search.reply[i] = level_new(search.arena, rules);
	}

	bool wins = gather(&search, position, best);

	if (search.candidates.count)
		best = wins ? search.candidates.items[search.candidates.count - 1].turn
			    : best_candidate(&search, position);
	arena_free(search.arena);
	return best;
}
