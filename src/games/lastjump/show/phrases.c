#include "games/lastjump/show/phrases.h"

static struct argument colour_argument(struct arena *arena, const char *name, enum colour colour)
{
	return ARG_MESSAGE(name, MESSAGE(arena, lj_colours[colour].name));
}

const struct message *lj_word_phrase(struct arena *arena, const char *word)
{
	return MESSAGE(arena, "lastjump.word", ARG_ORDERS("word", word));
}

struct argument lj_words_argument(struct arena *arena, const char *name, struct strings words)
{
	struct messages phrases = {0};

	FOR_EACH (word, words)
		PUSH(arena, phrases, lj_word_phrase(arena, *word));
	return ARG_LIST(name, phrases);
}

const struct message *lj_cards_phrase(struct arena *arena, struct cards cards)
{
	struct messages piles = {0};

	for (enum colour colour = 0; colour < COLOURS; colour++)
		if (cards.of[colour])
			PUSH(arena, piles,
			     MESSAGE(arena, "lastjump.pile", ARG_NUMBER("n", cards.of[colour]),
				     colour_argument(arena, "colour", colour)));
	if (!piles.count)
		return MESSAGE(arena, "lastjump.no-cards");
	return MESSAGE(arena, "lastjump.list", ARG_LIST("items", piles));
}

struct argument lj_place_argument(struct arena *arena, enum place place)
{
	return ARG_MESSAGE("place", MESSAGE(arena, lj_places[place].name));
}

struct argument lj_rooms_argument(struct arena *arena, const struct rooms *rooms)
{
	struct strings words = {0};

	FOR_EACH (room, *rooms)
		PUSH(arena, words, lj_places[*room].word);
	return lj_words_argument(arena, "rooms", words);
}

struct argument lj_cards_argument(struct arena *arena, struct cards cards)
{
	return ARG_MESSAGE("cards", lj_cards_phrase(arena, cards));
}

struct argument lj_colours_argument(struct arena *arena, const enum colour colours[2])
{
	return ARG_MESSAGE("colours", MESSAGE(arena, "lastjump.two-colours",
					      colour_argument(arena, "first", colours[0]),
					      colour_argument(arena, "second", colours[1])));
}

struct argument lj_route_argument(struct arena *arena, struct jump_card card)
{
	return ARG_MESSAGE("route",
			   MESSAGE(arena, "lastjump.route", ARG_NUMBER("distance", card.distance),
				   ARG_NUMBER("cost", card.cost)));
}

struct argument lj_group_argument(struct arena *arena, const struct lj_board *board,
				  const struct ban *ban)
{
	if (ban->group == GROUP_SEATS)
		return argument_of_seats(arena, "group", audience_of_set(lj_ban_seats(board, ban)));
	return ARG_MESSAGE("group", MESSAGE(arena, lj_groups[ban->group].name));
}

static const struct message *penalty_phrase(struct arena *arena, const struct crisis *crisis)
{
	struct argument amount = ARG_NUMBER("n", crisis->amount);

	switch (crisis->penalty) {
	case PENALTY_POPULATION:
		return MESSAGE(arena, "lastjump.penalty.population", amount);
	case PENALTY_FIGHTERS:
		return MESSAGE(arena, "lastjump.penalty.fighters", amount,
			       ARG_NUMBER("usual", crisis->fighters));
	case PENALTY_WRECK:
		return MESSAGE(arena, "lastjump.penalty.wreck",
			       lj_place_argument(arena, crisis->amount));
	case PENALTY_DRIFT:
		break;
	}
	return MESSAGE(arena, "lastjump.penalty.drift");
}

struct argument lj_penalty_argument(struct arena *arena, const struct crisis *crisis)
{
	return ARG_MESSAGE("penalty", penalty_phrase(arena, crisis));
}

static const struct message *vote_phrase(struct arena *arena, const struct lj_board *board,
					 int vote)
{
	if (vote == CRISIS_VOTE)
		return MESSAGE(arena, "lastjump.vote.crisis",
			       ARG_MESSAGE("crisis", MESSAGE(arena, board->crisis->term.name)));
	if (board->motions[vote].accused)
		return MESSAGE(arena, "lastjump.vote.accuse", ARG_SEAT("seat", vote),
			       ARG_SEAT("target", board->motions[vote].accused));
	return MESSAGE(arena, "lastjump.vote.run", ARG_SEAT("seat", vote));
}

struct argument lj_vote_argument(struct arena *arena, const struct lj_board *board, int vote)
{
	return ARG_MESSAGE("vote", vote_phrase(arena, board, vote));
}

const struct message *lj_and_then(struct arena *arena, const struct message *first,
				  const struct message *second)
{
	if (!first)
		return second;
	return MESSAGE(arena, "lastjump.and-then", ARG_MESSAGE("first", first),
		       ARG_MESSAGE("second", second));
}
