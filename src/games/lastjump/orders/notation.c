#include "games/lastjump/orders/notation.h"

#include <stdlib.h>

static const struct {
	const char *typed, *meant;
} other_spellings[] = {
	{"analyze", "analyse"},
	{"armoury", "armory"},
	{"corridor", "corridors"},
};

const char *lj_next_word(const struct words *words)
{
	return words->next < words->list.count ? words->list.items[words->next] : NULL;
}

bool lj_take_word(struct words *words, const char *word)
{
	const char *next = lj_next_word(words);

	if (!next || *next != *word)
		return false;
	for (size_t i = 0; i < COUNT_OF(other_spellings); i++)
		if (text_equal(next, other_spellings[i].typed))
			next = other_spellings[i].meant;
	if (!text_equal(next, word))
		return false;
	words->next++;
	return true;
}

bool lj_take_number(struct words *words, int least, int most, int *number)
{
	int64_t wide;

	if (!text_number(lj_next_word(words), least, most, &wide))
		return false;
	*number = (int)wide;
	words->next++;
	return true;
}

bool lj_take_seat(struct words *words, seat_t *seat)
{
	return lj_take_number(words, 1, words->seats, seat);
}

set_t lj_take_seats(struct words *words)
{
	set_t seats = 0;

	for (seat_t seat; lj_take_seat(words, &seat);)
		seats |= ONLY(seat);
	return seats;
}

bool lj_take_vote(struct words *words, int *vote)
{
	*vote = CRISIS_VOTE;
	return lj_take_word(words, "crisis") || lj_take_seat(words, vote);
}

/* Returns the index of the term taken, or `count`. */
static int take_term(struct words *words, const struct term *terms, int count)
{
	int index = 0;

	while (index < count && !lj_take_word(words, terms[index].word))
		index++;
	return index;
}

bool lj_take_place(struct words *words, enum place count, enum place *place)
{
	*place = take_term(words, lj_places, count);
	return *place < count;
}

bool lj_take_colour(struct words *words, enum colour *colour)
{
	*colour = take_term(words, lj_colours, COLOURS);
	return *colour < COLOURS;
}

bool lj_take_two_colours(struct words *words, enum colour colours[2])
{
	return lj_take_colour(words, &colours[0]) &&
	       !text_equal(lj_next_word(words), lj_colours[colours[0]].word) &&
	       lj_take_colour(words, &colours[1]);
}

static bool starts_with_digit(const char *word)
{
	return word && *word >= '0' && *word <= '9';
}

static bool take_pile(struct words *words, struct cards *cards)
{
	char *rest;
	long count = strtol(lj_next_word(words), &rest, 10);
	const char *name = rest;

	if (count < 1 || count > HAND_LIMIT)
		return false;
	if (!*name) {
		words->next++;
		name = lj_next_word(words);
	}
	for (enum colour colour = 0; name && colour < COLOURS; colour++) {
		const char *word = lj_colours[colour].word;

		if (text_equal(name, word) || (name[0] == word[0] && !name[1])) {
			if (cards->of[colour] + count > HAND_LIMIT)
				return false;
			cards->of[colour] += count;
			words->next++;
			return true;
		}
	}
	return false;
}

bool lj_take_cards(struct words *words, struct cards *cards)
{
	*cards = (struct cards){0};
	while (starts_with_digit(lj_next_word(words)))
		if (!take_pile(words, cards))
			return false;
	return lj_cards_count(*cards) > 0;
}

bool lj_take_defence(struct words *words, struct rooms *rooms)
{
	enum place room;

	rooms->count = 0;
	while (rooms->count < ROOMS && lj_take_place(words, ROOMS, &room)) {
		if (lj_rooms_hold(rooms, room)) {
			words->next--;
			return false;
		}
		rooms->items[rooms->count++] = room;
	}
	return rooms->count == ROOMS;
}

static bool take_group(struct words *words, struct ban *ban)
{
	set_t named = 0;

	ban->group = take_term(words, lj_groups, GROUP_SEATS);
	if (ban->group != GROUP_SEATS)
		return true;
	for (seat_t seat; lj_take_seat(words, &seat); named |= ONLY(seat))
		if (!lj_among(named, seat))
			ban->seats[lj_headcount(named)] = seat;
	return named;
}

bool lj_take_ban(struct words *words, struct ban *ban)
{
	*ban = (struct ban){0};
	if (!take_group(words, ban) || !lj_take_word(words, "from"))
		return false;
	for (enum place room; lj_take_place(words, ROOMS, &room);)
		if (!lj_rooms_hold(&ban->rooms, room))
			ban->rooms.items[ban->rooms.count++] = room;
	return ban->rooms.count > 0;
}

const char *lj_spell_number(struct arena *arena, int number)
{
	return text_format(arena, "%d", number);
}

const char *lj_spell_vote(struct arena *arena, int vote)
{
	return vote == CRISIS_VOTE ? "crisis" : lj_spell_number(arena, vote);
}

const char *lj_spell_seats(struct arena *arena, set_t seats)
{
	struct strings numbers = {0};

	FOR_EACH_SEAT (seat, MAX_CREW)
		if (lj_among(seats, seat))
			PUSH(arena, numbers, lj_spell_number(arena, seat));
	return strings_join(arena, numbers, " ");
}

const char *lj_spell_two_colours(struct arena *arena, const enum colour colours[2])
{
	return text_format(arena, "%s %s", lj_colours[colours[0]].word,
			   lj_colours[colours[1]].word);
}

const char *lj_spell_cards(struct arena *arena, struct cards cards)
{
	struct strings piles = {0};

	for (enum colour colour = 0; colour < COLOURS; colour++)
		if (cards.of[colour])
			PUSH(arena, piles,
			     text_format(arena, "%d %s", cards.of[colour],
					 lj_colours[colour].word));
	return strings_join(arena, piles, " ");
}

const char *lj_spell_jump_card(struct arena *arena, struct jump_card card)
{
	return text_format(arena, "%d/%d", card.distance, card.cost);
}

const char *lj_spell_rooms(struct arena *arena, const struct rooms *rooms)
{
	struct strings words = {0};

	FOR_EACH (room, *rooms)
		PUSH(arena, words, lj_places[*room].word);
	return strings_join(arena, words, " ");
}

const char *lj_spell_ban(struct arena *arena, const struct ban *ban)
{
	struct strings words = {0};

	if (ban->group != GROUP_SEATS)
		PUSH(arena, words, lj_groups[ban->group].word);
	for (const seat_t *seat = ban->seats; *seat; seat++)
		PUSH(arena, words, lj_spell_number(arena, *seat));
	PUSH(arena, words, "from");
	PUSH(arena, words, lj_spell_rooms(arena, &ban->rooms));
	return strings_join(arena, words, " ");
}
