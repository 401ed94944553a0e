/* The deal of seats by preference, over many seeds and rankings. */
#include "proof/seating.h"

#include "unit.h"

#define SEATS 7
#define ROUNDS 2100

static struct ranking any_ranking(struct arena *arena, struct stream *stream, size_t count)
{
	struct ranking ranking = {0};

	FOR_EACH_SEAT (seat, SEATS)
		PUSH(arena, ranking, seat);
	stream_shuffle(stream, ranking.items, SEATS);
	ranking.count = count;
	return ranking;
}

static size_t place_in(struct ranking ranking, seat_t seat)
{
	size_t place = 0;

	while (ranking.items[place] != seat)
		place++;
	return place;
}

static void everyone_is_seated_and_no_lie_pays(void **state)
{
	for (int round = 0; round < ROUNDS; round++) {
		struct chance chance = {seed_of_number(round)};
		struct stream stream = chance_stream(&chance, "test");
		struct ranking rankings[SEATS];
		size_t liar = round % SEATS;
		audience_t taken = {0};

		for (size_t i = 0; i < SEATS; i++)
			rankings[i] =
				any_ranking(*state, &stream,
					    i == liar ? SEATS : stream_below(&stream, SEATS + 1));

		struct ranking truth = rankings[liar];
		const seat_t *honest = seating_deal(*state, &chance, rankings, SEATS);

		for (size_t i = 0; i < SEATS; i++)
			audience_add(&taken, honest[i]);
		assert_true(audience_equal(taken, audience_up_to(SEATS)));
		rankings[liar] = any_ranking(*state, &stream, stream_below(&stream, SEATS + 1));
		assert_true(place_in(truth, honest[liar]) <=
			    place_in(truth, seating_deal(*state, &chance, rankings, SEATS)[liar]));
	}
}

/* All want seat 3 and nothing else, so both lots are at work. */
static void the_order_of_joining_gives_no_edge(void **state)
{
	int dealt[SEATS][SEATS] = {0};
	struct ranking rankings[SEATS];

	for (size_t i = 0; i < SEATS; i++)
		rankings[i] = ranking_read(*state, "3");
	for (int round = 0; round < ROUNDS; round++) {
		const seat_t *seats = seating_deal(*state, &(struct chance){seed_of_number(round)},
						   rankings, SEATS);

		for (size_t i = 0; i < SEATS; i++)
			dealt[i][seats[i] - 1]++;
	}
	/* 300 are expected, with a standard deviation of 16. */
	for (size_t i = 0; i < SEATS; i++)
		for (size_t seat = 0; seat < SEATS; seat++)
			assert_in_range(dealt[i][seat], 236, 364);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		UNIT(everyone_is_seated_and_no_lie_pays),
		UNIT(the_order_of_joining_gives_no_edge),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
