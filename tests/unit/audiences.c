/* Audiences against a plain array of flags, at the edges of their words and at random. */
#include "base/seat.h"
#include "base/text.h"
#include "model/random.h"
#include "unit.h"

#define ROUNDS 200

static audience_t any_audience(struct stream *stream, bool has[VIEWER_GM + 1])
{
	audience_t audience = {0};
	uint32_t one_in = 1 + stream_below(stream, 300);

	for (viewer_t viewer = VIEWER_PUBLIC; viewer <= VIEWER_GM; viewer++)
		if ((has[viewer] = !stream_below(stream, one_in)))
			audience_add(&audience, viewer);
	return audience;
}

static void any_audience_is_stored_and_walked_whole(void **state)
{
	struct stream stream = chance_stream(&(struct chance){seed_of_number(1)}, "audiences");

	for (int round = 0; round < ROUNDS; round++) {
		bool has[VIEWER_GM + 1];
		audience_t audience = any_audience(&stream, has), read;
		seat_t walked = 0;

		assert_true(audience_read(audience_write(*state, audience), &read));
		assert_true(audience_equal(read, audience));
		FOR_EACH_SEAT (seat, LAST_SEAT) {
			assert_int_equal(audience_reaches(audience, seat),
					 has[seat] || has[VIEWER_PUBLIC]);
			if (has[seat])
				assert_int_equal(walked = audience_next_seat(&audience, walked),
						 seat);
		}
		assert_int_equal(audience_next_seat(&audience, walked), 0);
	}
}

static void the_first_seats_are_those_and_no_others(void **state)
{
	(void)state;
	for (seat_t last = 0; last <= LAST_SEAT; last++) {
		audience_t seats = audience_up_to(last);

		assert_int_equal(audience_size(seats), last);
		assert_false(audience_is_public(seats) || audience_has(seats, last + 1));
	}
}

/* The migration from masks writes these too. */
static void the_stored_form_ends_at_the_last_member(void **state)
{
	audience_t read;

	assert_string_equal(audience_write(*state, AUDIENCE_NONE), "0");
	assert_string_equal(audience_write(*state, AUDIENCE_ALL), "1");
	assert_string_equal(audience_write(*state, audience_with(AUDIENCE_MASTERS, 2)), "0101");
	assert_false(audience_read(
		text_format(*state, "%s1", audience_write(*state, AUDIENCE_SEATS)), &read));
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		UNIT(any_audience_is_stored_and_walked_whole),
		UNIT(the_first_seats_are_those_and_no_others),
		UNIT(the_stored_form_ends_at_the_last_member),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
