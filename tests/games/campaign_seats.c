/* A campaign's players come and go at random, held against what doc/masters/joining.md promises. */
#include "games/api/adjudication.h"
#include "games/campaign/campaign.h"
#include "unit/unit.h"

#define STEPS 600

struct life {
	struct arena *arena;
	struct game_setup setup;
	struct game_state *state;
	bool has_engine, is_open;
	audience_t left;
	audience_t playing, reported; /* with those who have left since */
	audience_t included;          /* in the turn that is open or closed */
};

static struct phase_info phase_info_of(const struct life *life)
{
	return campaign.views->phase_info(
		campaign.rules->view(life->arena, life->state, VIEWER_PUBLIC));
}

static enum outcome send(struct life *life, viewer_t sender, const char *order)
{
	struct refusal refusal;

	return campaign.rules->apply(life->arena, life->state, sender, (struct strings){&order, 1},
				     &(struct chance){0}, &(struct events){0}, &refusal);
}

static void change_phase(struct life *life)
{
	life->is_open = !life->is_open;
	if (!life->is_open) {
		campaign.rules->resolve(life->arena, life->state, &(struct chance){0},
					&(struct events){0});
		if (life->has_engine)
			life->included = audience_minus(life->included,
							audience_minus(life->left, life->reported));
		return;
	}
	assert_int_equal(send(life, VIEWER_GM, RELEASE_ORDER), ORDERS_ENDED_PHASE);
	life->playing = life->reported =
		audience_union(life->reported, audience_minus(life->included, life->left));
	life->included = audience_up_to(life->setup.seats);
}

static void join(struct life *life)
{
	life->setup.seats++;
	if (life->is_open || !life->has_engine)
		audience_add(&life->included, life->setup.seats);
}

/* Those who have joined since the earlier phase are as if they had joined in it. */
static void roll_back(struct life *life, struct life earlier, const struct facts *position)
{
	const struct message *wrong = NULL;

	earlier.left = life->left;
	while (earlier.setup.seats < life->setup.seats)
		join(&earlier);
	earlier.state = campaign.rules->read(life->arena, &earlier.setup, position, &wrong);
	assert_non_null(earlier.state);
	*life = earlier;
}

static void check(struct life *life, seat_t any_seat)
{
	struct phase_info phase_info = phase_info_of(life);
	audience_t present = audience_minus(audience_up_to(life->setup.seats), life->left);
	audience_t awaited =
		life->is_open ? audience_common(life->playing, present) : AUDIENCE_NONE;

	assert_true(audience_equal(phase_info.awaited, awaited));
	assert_true(audience_equal(phase_info.out, life->left));
	assert_true(audience_equal(phase_info.waiting, audience_minus(present, life->playing)));
	assert_true(audience_equal(
		phase_info.newcomers,
		audience_minus(audience_common(life->included, present), life->reported)));
	assert_int_equal(send(life, any_seat, EMPTY_SHEET) == ORDERS_TAKEN,
			 audience_has(awaited, any_seat));
	assert_null(game_check_seating(life->arena, &campaign, life->state, life->setup.seats,
				       life->left));
}

static void live(struct arena *arena, bool has_engine)
{
	struct stream stream = chance_stream(&(struct chance){seed_of_number(has_engine)}, "life");
	struct life life = {arena,
			    {1, .rules_version = 1},
			    .has_engine = has_engine,
			    .is_open = !has_engine,
			    .playing = AUDIENCE_OF(1),
			    .included = AUDIENCE_OF(1)};

	if (has_engine)
		facts_add(arena, &life.setup.options, ENGINE_OPTION, "any");
	life.state =
		campaign.rules->start(arena, &life.setup, &(struct chance){0}, &(struct events){0});

	struct life earlier = life;
	struct facts position = campaign.rules->write(arena, life.state);

	for (int step = 0; step < STEPS; step++) {
		seat_t seat = 1 + (seat_t)stream_below(&stream, life.setup.seats);
		uint32_t what = stream_below(&stream, 10);

		if (what < 3) {
			join(&life);
		} else if (what < 5) {
			(what == 3 ? audience_add : audience_remove)(&life.left, seat);
		} else if (what < 8) {
			change_phase(&life);
		} else if (what == 8) {
			earlier = life;
			position = campaign.rules->write(arena, life.state);
		} else {
			roll_back(&life, earlier, &position);
		}
		campaign.rules->reseat(arena, life.state, life.setup.seats, life.left);
		check(&life, stream_below(&stream, 2) ? seat : life.setup.seats);
	}
	assert_true(phase_info_of(&life).turn > 10 && life.setup.seats > 100);
}

static void players_come_and_go_under_a_master(void **state)
{
	live(*state, false);
}

static void players_come_and_go_under_an_engine(void **state)
{
	live(*state, true);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		UNIT(players_come_and_go_under_a_master),
		UNIT(players_come_and_go_under_an_engine),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
