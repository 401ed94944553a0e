#include "proof/seating.h"

static int *shuffled(struct arena *arena, const struct chance *chance, const char *purpose,
		     size_t count)
{
	struct stream stream = chance_stream(chance, purpose);
	int *items = NEW_ARRAY(arena, int, count);

	for (size_t i = 0; i < count; i++)
		items[i] = (int)i;
	stream_shuffle(&stream, items, count);
	return items;
}

static seat_t best_free(struct ranking ranking, audience_t free)
{
	FOR_EACH (seat, ranking)
		if (audience_has(free, *seat))
			return *seat;
	return 0;
}

seat_t *seating_deal(struct arena *arena, const struct chance *chance,
		     const struct ranking *rankings, size_t count)
{
	const int *choosers = shuffled(arena, chance, "choosing seats", count);
	const int *places = shuffled(arena, chance, "seating", count);
	size_t *by_place = NEW_ARRAY(arena, size_t, count);
	seat_t *seats = NEW_ARRAY(arena, seat_t, count);
	audience_t free = audience_up_to((seat_t)count);

	for (size_t i = 0; i < count; i++) {
		seats[choosers[i]] = best_free(rankings[choosers[i]], free);
		audience_remove(&free, seats[choosers[i]]);
		by_place[places[i]] = i;
	}
	for (size_t place = 0; place < count; place++) {
		seat_t *seat = &seats[by_place[place]];

		if (!*seat)
			audience_remove(&free, *seat = audience_first_seat(free));
	}
	return seats;
}

const char *ranking_write(struct arena *arena, struct ranking ranking)
{
	struct strings words = {0};

	FOR_EACH (seat, ranking)
		PUSH(arena, words, text_format(arena, "%d", *seat));
	return words.count ? strings_join(arena, words, " ") : NULL;
}

struct ranking ranking_read(struct arena *arena, const char *text)
{
	struct strings words = text_words(arena, text ? text : "");
	struct ranking ranking = {0};
	int64_t seat;

	FOR_EACH (word, words)
		if (text_number(*word, 1, LAST_SEAT, &seat))
			PUSH(arena, ranking, (seat_t)seat);
	return ranking;
}
