/* What scripts cannot see of Last Jump: timelines, audiences, wording and refused positions. */
#include "games/registry.h"
#include "i18n/format.h"
#include "referee/script.h"
#include "referee/simulation.h"
#include "unit/unit.h"

/* Seats 4 and 5 are the cyborgs, and it is day 6. */
#define OPENING                                                                                    \
	"game lastjump players=6 population=50 difficulty=4 destiny=0\n"                           \
	"unset bombs\nset loyalty 1 = human\nset loyalty 2 = human\nset loyalty 3 = human\n"       \
	"set loyalty 4 = cyborg\nset loyalty 5 = cyborg\nset loyalty 6 = human\n"                  \
	"set bombs 4 = 2\nset bombs 5 = 0\nset day = 6\n"                                          \
	"set deck = riot epidemic strike shortage panic refugees raid\n"

struct scene {
	struct arena *arena;
	struct referee referee;
	struct events events; /* of the last deadline */
};

/* Every line must be taken. */
static void play(struct scene *scene, const char *script)
{
	struct strings lines = text_split(scene->arena, script, '\n');

	FOR_EACH (line, lines) {
		bool deadline = text_equal(*line, "deadline");
		struct answer answer = referee_answer(scene->arena, &scene->referee,
						      deadline ? "facts gm" : *line);

		if (answer.verdict > VERDICT_OK)
			fail_msg("%s: %s", *line, answer.reason);
		if (deadline) {
			scene->events = (struct events){0};
			match_resolve(&scene->referee.match, &scene->events);
		}
	}
}

static void close_scene(void *scene)
{
	referee_close(&((struct scene *)scene)->referee);
}

static struct scene *scene_after(struct arena *arena, const char *script)
{
	struct scene *scene = arena_adopt(arena, NEW(arena, struct scene), close_scene);

	scene->arena = arena;
	play(scene, OPENING);
	play(scene, script);
	return scene;
}

static const struct game_view *view_of(const struct scene *scene, viewer_t viewer)
{
	const struct match *match = &scene->referee.match;

	return match->match_setup.game->rules->view(scene->arena, match->state, viewer);
}

static struct briefing briefing_of(const struct scene *scene, viewer_t viewer, enum depth depth)
{
	return game_find("lastjump")->views->describe(scene->arena, view_of(scene, viewer), depth);
}

static const char *past(const struct scene *scene, viewer_t viewer, enum depth depth)
{
	struct sections sections = briefing_of(scene, viewer, depth).past;
	struct buffer text = {scene->arena};

	FOR_EACH (section, sections) {
		buffer_format(&text, "%s\n", message_words(scene->arena, section->heading, NULL));
		FOR_EACH (row, section->rows)
			buffer_format(&text, "%s: %s\n",
				      message_words(scene->arena, row->label, NULL),
				      message_words(scene->arena, row->value, NULL));
	}
	return buffer_text(&text);
}

/* The audience of the one event with this id. */
static audience_t audience_of(const struct scene *scene, const char *id)
{
	audience_t audience = {0};

	FOR_EACH (event, scene->events) {
		if (text_equal(event->message->id, id)) {
			assert_true(audience_is_empty(audience));
			audience = event->audience;
		}
	}
	return audience;
}

static const char *refusal_of(struct scene *scene, const char *line)
{
	struct answer answer = referee_answer(scene->arena, &scene->referee, line);

	assert_int_equal(answer.verdict, VERDICT_REFUSED);
	return answer.reason;
}

static void a_timeline_shows_mines_to_cyborgs_alone(void **state)
{
	struct scene *scene = scene_after(*state, "4: go war; train; mine 2\n1: go war\ndeadline");
	const char *open = "Timeline of the war room\n"
			   "Day 6: Present: seat 1, seat 4. Seat 4 trained.\n";

	assert_string_equal(past(scene, 1, DEPTH_WHOLE), open);
	assert_string_equal(past(scene, VIEWER_PUBLIC, DEPTH_WHOLE), open);
	assert_string_equal(past(scene, 5, DEPTH_WHOLE),
			    "Timeline of the war room\n"
			    "Day 6: Present: seat 1, seat 4. Seat 4 trained. "
			    "In secret, seat 4 mined it for day 8.\n"
			    "Day 8, to come: A bomb is due.\n");
	assert_true(audience_equal(audience_of(scene, "lastjump.event.mined"),
				   audience_with(AUDIENCE_OF(4), 5)));
}

static void an_explosion_hides_the_actions_it_stopped(void **state)
{
	struct scene *scene = scene_after(*state, "set bomb war = 6 6\nset at 1 = war\n"
						  "1: train\n3: go war; train\ndeadline");

	assert_string_equal(past(scene, 2, DEPTH_WHOLE),
			    "Timeline of the war room\n"
			    "Day 6: It exploded. Seat 1 left for the sickbay.\n");
	assert_true(audience_equal(audience_of(scene, "lastjump.event.exploded"), AUDIENCE_ALL));
	assert_true(
		audience_equal(audience_of(scene, "lastjump.event.turned-back"), AUDIENCE_OF(3)));
	assert_true(audience_is_empty(audience_of(scene, "lastjump.event.trained")));
	assert_true(audience_is_empty(audience_of(scene, "lastjump.event.went")));
}

static void a_bomb_in_a_ruin_leaves_no_trace(void **state)
{
	struct scene *scene =
		scene_after(*state, "set bomb war = 6\nset destroyed war = yes\ndeadline");

	assert_string_equal(past(scene, 4, DEPTH_WHOLE), "");
	assert_true(audience_is_empty(audience_of(scene, "lastjump.event.exploded")));
}

static void a_timeline_ends_with_tomorrows_guard_and_bans(void **state)
{
	struct scene *scene = scene_after(
		*state, "set bans = all from war\n2: go info; guard bridge\n3: go bridge\n"
			"1: go info; lift 1; ban engineers from bridge\ndeadline");

	assert_string_equal(
		past(scene, VIEWER_PUBLIC, DEPTH_WHOLE),
		"Timeline of the info room\n"
		"Day 6: Present: seat 1, seat 2. Seat 1 changed the bans. Seat 2 ordered a guard.\n"
		"Timeline of the war room\n"
		"Day 7, to come: It will be free of bans.\n"
		"Timeline of the bridge\n"
		"Day 6: Present: seat 3.\n"
		"Day 7, to come: It will be banned to the engineers. A guard is ordered.\n");
	play(scene, "deadline");
	assert_contains(past(scene, 3, DEPTH_RECENT),
			"Day 7: A guard stood here. Seat 3 had to leave.");
}

static void the_recent_past_is_four_days(void **state)
{
	struct scene *scene = scene_after(*state, "1: go war\ndeadline\ndeadline\n1: go corridors");

	for (int phase = 0; phase < 6; phase++)
		play(scene, "deadline");
	play(scene, "expect day = 10");
	assert_string_equal(past(scene, 1, DEPTH_RECENT),
			    "Timeline of the war room\nDay 6: Present: seat 1.\n");
	play(scene, "deadline");
	assert_string_equal(past(scene, 1, DEPTH_RECENT), "");
	assert_contains(past(scene, 1, DEPTH_WHOLE), "Day 6: Present: seat 1.");
}

static void gifts_and_routes_reach_only_those_concerned(void **state)
{
	struct scene *scene =
		scene_after(*state, "set hand 6 = 0 0 15 0\n3: go navigation; load 1\n"
				    "1: go command; give 6 2 yellow\ndeadline");

	assert_true(audience_equal(audience_of(scene, "lastjump.event.gave"), AUDIENCE_ALL));
	assert_true(audience_equal(audience_of(scene, "lastjump.event.gift"),
				   audience_with(AUDIENCE_OF(1), 6)));
	assert_true(audience_equal(audience_of(scene, "lastjump.event.surplus"), AUDIENCE_OF(6)));
	assert_true(audience_equal(audience_of(scene, "lastjump.event.loaded"), AUDIENCE_ALL));
	assert_true(audience_equal(audience_of(scene, "lastjump.event.route"),
				   audience_with(AUDIENCE_OF(2), 3)));
}

static void a_human_and_a_spent_cyborg_are_refused_alike(void **state)
{
	static const char *const sheets[] = {"go war; mine 1", "mine 1", "go war; mine 9",
					     "go war; mine 1; mine 2", "mine"};
	struct scene *scene = scene_after(*state, "");

	for (size_t i = 0; i < COUNT_OF(sheets); i++)
		assert_string_equal(refusal_of(scene, text_format(*state, "3: %s", sheets[i])),
				    refusal_of(scene, text_format(*state, "5: %s", sheets[i])));
}

static void only_cyborgs_have_a_team(void **state)
{
	struct scene *scene = scene_after(*state, "facts gm");
	const struct game_views *views = game_find("lastjump")->views;

	assert_true(
		audience_equal(views->team(view_of(scene, 4)), audience_with(AUDIENCE_OF(4), 5)));
	assert_true(audience_is_empty(views->team(view_of(scene, 1))));
	assert_true(audience_is_empty(views->team(view_of(scene, VIEWER_PUBLIC))));
}

static void the_end_unmasks_the_cyborgs(void **state)
{
	struct scene *scene = scene_after(*state, "set population = 1\ndeadline\ndeadline");
	struct briefing briefing = briefing_of(scene, 1, DEPTH_RECENT);

	assert_string_equal(message_words(*state, briefing.task, NULL),
			    "The cyborgs won. The cyborgs were seat 4, seat 5.");
	assert_null(briefing.silence);
}

static void the_primer_is_about_200_words(void **state)
{
	struct scene *scene = scene_after(*state, "facts gm");

	FOR_EACH_SEAT (seat, 6) {
		struct messages primer = briefing_of(scene, seat, DEPTH_RECENT).primer;
		size_t words = 0;

		FOR_EACH (paragraph, primer)
			words += text_words(*state, message_words(*state, *paragraph, NULL)).count;
		assert_in_range(words, 170, 230);
	}
}

static void an_impossible_position_is_refused_with_its_reason(void **state)
{
	static const char *const edits[][2] = {
		{"set colour = red", "no fact “colour”"},
		{"unset at 3", "needs the fact “at 3”"},
		{"unset deck", "needs the fact “deck”"},
		{"set at 7 = war", "at SEAT = PLACE"},
		{"set hand 1 = 4 4 4 4", "15 cards at most"},
		{"set prep = 6", "from 1 to 5"},
		{"set calibration = 10", "from 0 to 9"},
		{"set day = 31", "from 1 to 30"},
		{"set deck = riot riot", "no card twice"},
		{"set jumpcards 1 = 9/0", "the game's jump cards"},
		{"set jumpcards 1 = 1/0 1/0 1/0", "up to two"},
		{"set defence = war info", "each room once"},
		{"set destroyed brig = yes", "destroyed ROOM = yes"},
		{"set sheet 1 = dance", "sheet SEAT = ORDER"},
		{"set route 2 = 1/0 by 1", "needs the fact “route 1”"},
		{"set loyalty 6 = cyborg", "has 2 cyborgs, and the position has 3"},
		{"set loyalty 1 = cyborg\nset loyalty 2 = cyborg\nset loyalty 4 = human\n"
		 "set loyalty 5 = human",
		 "never both"},
		{"unset bombs 5", "needs the fact “bombs 5”"},
		{"set bombs 1 = 0", "A human has no bombs"},
		{"set bomb war = 5", "from today to three days on"},
		{"set phase = crisis", "needs the fact “crisis”"},
		{"set phase = crisis\nset crisis = riot\nset bomb war = 6", "action phase is past"},
		{"set crisis = riot", "only to the crisis phase"},
		{"set vote 1 = run blue white", "only to the crisis phase"},
		{"set played crisis 1 = 2", "needs the fact “outcome crisis”"},
		{"set population = 0", "not over needs"},
		{"set distance = 6", "not over needs"},
		{"set winners = 4 5", "no winners until"},
		{"set phase = over\nset winners = 1 4", "all the humans or all the cyborgs"},
	};

	for (size_t i = 0; i < COUNT_OF(edits); i++) {
		struct scene *scene = scene_after(*state, "facts gm");

		play(scene, edits[i][0]);

		const char *reason = refusal_of(scene, "deadline");

		assert_contains(reason, edits[i][1]);
		play(scene, "expect phase = action\nexpect day = 6");
	}
}

static void the_cyborgs_are_never_both_first_seats(void **state)
{
	struct match_setup match_setup;
	audience_t ever = {0};

	assert_null(match_setup_read(
		*state, NULL, text_words(*state, "lastjump players=4 cyborgs=2"), &match_setup));
	for (; match_setup.seed <= 100; match_setup.seed++) {
		struct match match = match_start(*state, &match_setup, NULL);
		audience_t cyborgs = {0};

		FOR_EACH_SEAT (seat, 4)
			if (text_equal(match_setup.game->rules->side(match.state, seat), "cyborg"))
				audience_add(&cyborgs, seat);
		assert_int_equal(audience_size(cyborgs), 2);
		assert_false(audience_equal(cyborgs, audience_up_to(2)));
		ever = audience_union(ever, cyborgs);
	}
	assert_int_equal(audience_size(ever), 4);
}

static void both_sides_of_bots_win_a_fair_share(void **state)
{
	struct match_setup match_setup;
	struct results results;

	assert_null(match_setup_read(*state, NULL, text_words(*state, "lastjump"), &match_setup));
	for (match_setup.setup.seats = 4; match_setup.setup.seats <= 9; match_setup.setup.seats++) {
		assert_null(simulate(*state, match_setup, 60, &results));
		assert_int_equal(results.sides.count, 2);
		assert_int_equal(results.sides.items[0].wins + results.sides.items[1].wins, 60);
		assert_in_range(results.sides.items[0].wins, 12, 48);
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		UNIT(a_timeline_shows_mines_to_cyborgs_alone),
		UNIT(an_explosion_hides_the_actions_it_stopped),
		UNIT(a_bomb_in_a_ruin_leaves_no_trace),
		UNIT(a_timeline_ends_with_tomorrows_guard_and_bans),
		UNIT(the_recent_past_is_four_days),
		UNIT(gifts_and_routes_reach_only_those_concerned),
		UNIT(a_human_and_a_spent_cyborg_are_refused_alike),
		UNIT(only_cyborgs_have_a_team),
		UNIT(the_end_unmasks_the_cyborgs),
		UNIT(the_primer_is_about_200_words),
		UNIT(an_impossible_position_is_refused_with_its_reason),
		UNIT(the_cyborgs_are_never_both_first_seats),
		UNIT(both_sides_of_bots_win_a_fair_share),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
