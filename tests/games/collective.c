/* What the scripts in tests/cases/collective cannot see: events, pictures, wording and the bot. */
#include "games/collective/collective.h"

#include "games/kit/orders.h"
#include "i18n/format.h"
#include "referee/script.h"
#include "unit/unit.h"

/* Seat 1 is to play, and 0,0 and 1,0 hold the line together. */
#define LINE                                                                                       \
	"game collective players=2 first=1 powerups=off\n"                                         \
	"set unit -1,0 1 = 1 weaver power\n set unit 0,0 1 = 1 mothership power\n"                 \
	"set unit 1,0 1 = 2 mothership\n set unit 2,0 1 = 2 sprinter\n"                            \
	"set reserve 1 mothership = 0\n set reserve 2 mothership = 0\n"

/* The ship on 0,0 has five neighbours, and the Sprinter on 2,0 can be the sixth. */
#define SIEGE                                                                                      \
	"game collective players=2 first=1 powerups=off\n"                                         \
	"set unit 0,0 1 = 2 mothership\n set unit 1,0 1 = 1 mothership\n"                          \
	"set unit 1,1 1 = 1 jumper\n set unit 0,1 1 = 1 jumper\n set unit 2,0 1 = 1 sprinter\n"    \
	"set unit -1,0 1 = 2 jumper\n set unit -1,-1 1 = 2 jumper\n"                               \
	"set reserve 1 mothership = 0\n set reserve 2 mothership = 0\n"

static void close_referee(void *referee)
{
	referee_close(referee);
}

static struct match *play(struct arena *arena, const char *script)
{
	struct referee *referee = arena_adopt(arena, NEW(arena, struct referee), close_referee);
	struct strings lines = text_split(arena, text_format(arena, "%s\nfacts gm", script), '\n');

	FOR_EACH (line, lines) {
		struct answer answer = referee_answer(arena, referee, *line);

		if (answer.verdict != VERDICT_OK && answer.verdict != VERDICT_NONE)
			fail_msg("not taken: %s", *line);
	}
	return &referee->match;
}

static const struct game_view *view_of(struct arena *arena, const struct match *match,
				       viewer_t viewer)
{
	return collective.rules->view(arena, match->state, viewer);
}

static void add_message(struct buffer *text, const struct message *message)
{
	if (message)
		buffer_add(text, message_write(text->arena, message));
}

static void add_picture(struct buffer *text, const struct picture *picture)
{
	buffer_format(text, "%g %g\n", picture->width, picture->height);
	FOR_EACH (shape, picture->shapes) {
		buffer_format(text, "\n%d %g %d %d %g %d %d %g %s", shape->kind, shape->radius,
			      shape->paint.fill, shape->paint.stroke, shape->paint.width,
			      shape->paint.dashed, shape->lettering.ink, shape->lettering.size,
			      shape->name ? shape->name : "");
		add_message(text, shape->words);
		FOR_EACH (point, shape->points)
			buffer_format(text, " %g %g", point->x, point->y);
	}
}

/* An event that the viewer does not hear leaves a mark too, as it would in a record's length. */
static const char *all_shown(struct arena *arena, const struct match *match, struct events events,
			     viewer_t viewer)
{
	const struct game_views *views = collective.views;
	const struct game_view *view = view_of(arena, match, viewer);
	struct facts facts = views->facts(arena, view);
	struct briefing briefing = views->describe(arena, view, DEPTH_WHOLE);
	struct buffer text = {arena};

	FOR_EACH (event, events) {
		add_message(&text,
			    audience_reaches(event->audience, viewer) ? event->message : NULL);
		buffer_add(&text, "\n");
	}
	buffer_add(&text, facts_write(arena, &facts));
	buffer_add(&text, strings_join(arena, views->moves(arena, view), "\n"));
	buffer_add(&text, strings_join(arena, briefing.diagram, "\n"));
	FOR_EACH (secret, briefing.secrets)
		add_message(&text, *secret);
	FOR_EACH (section, briefing.position)
		FOR_EACH (row, section->rows)
			add_message(&text, row->value);
	add_picture(&text, views->draw(arena, view, DEPTH_WHOLE).items[0]);
	return buffer_text(&text);
}

static struct match after(struct arena *arena, struct match match, seat_t seat, const char *order,
			  struct events *events)
{
	struct facts facts = collective.rules->write(arena, match.state);
	const struct message *wrong;
	struct refusal refusal;

	match.arena = arena;
	match.state = collective.rules->read(arena, &match.match_setup.setup, &facts, &wrong);
	assert_true(match_apply(&match, seat, orders_split(arena, order), events, &refusal));
	return match;
}

/* Returns false if the orders ended differently, by surrounding one of the seat's own ships. */
static bool compare_twins(const struct match *match, seat_t seat, const char *order,
			  const char *twin_order)
{
	struct arena *arena = arena_new();
	struct events events = {0}, twin_events = {0};
	struct match real = after(arena, *match, seat, order, &events);
	struct match twin = after(arena, *match, seat, twin_order, &twin_events);
	bool quiet = !match_is_over(&real);

	FOR_EACH (event, events)
		quiet &= !text_equal(event->message->id, "collective.event.surrounded") &&
			 !text_equal(event->message->id, "collective.event.decoy-lost");
	for (viewer_t viewer = 0; quiet && viewer <= match->match_setup.setup.seats; viewer++)
		assert_int_equal(text_equal(all_shown(arena, &real, events, viewer),
					    all_shown(arena, &twin, twin_events, viewer)),
				 viewer != seat);
	arena_free(arena);
	return quiet;
}

/* The legal order that differs from this one only in a secret, or NULL. */
static const char *twin_of(struct arena *arena, struct strings moves, const char *order)
{
	const char *mind = strstr(order, " mind "), *twin = NULL;

	if (mind)
		twin = text_format(arena, "%.*s stay", (int)(mind - order), order);
	else if (text_starts(order, "place mothership "))
		twin = text_format(arena, "place decoy%s", strrchr(order, ' '));
	return twin && strings_contain(moves, twin) ? twin : NULL;
}

static void only_its_sender_can_tell_twin_orders_apart(void **state)
{
	int placements = 0, transfers = 0;

	for (int seats = 2; seats <= 5; seats++) {
		struct match *match = play(
			*state,
			text_format(*state, "game collective players=%d powerup-every=1 rounds=30",
				    seats));
		struct stream bot_random = chance_stream(&match->chance, "twins");

		while (!match_is_over(match)) {
			seat_t seat = audience_first_seat(match_phase_info(match).awaited);
			struct strings moves =
				collective.views->moves(*state, view_of(*state, match, seat));
			struct strings secretive = {0};
			struct refusal refusal;

			FOR_EACH (order, moves)
				if (twin_of(*state, moves, *order))
					PUSH(*state, secretive, *order);
			if (secretive.count) {
				const char *order =
					secretive.items[stream_below(&bot_random, secretive.count)];

				*(text_starts(order, "place") ? &placements : &transfers) +=
					compare_twins(match, seat, order,
						      twin_of(*state, moves, order));
			}
			assert_true(match_apply(
				match, seat,
				orders_split(*state,
					     moves.items[stream_below(&bot_random, moves.count)]),
				NULL, &refusal));
		}
	}
	print_message("%d placements and %d transfers compared\n", placements, transfers);
	assert_true(placements > 20 && transfers > 20);
}

static void a_refusal_names_the_rule_and_what_is_open(void **state)
{
	static const char *const answers[][3] = {
		{"move 0,0 1,1", "would split the structure", "can move are on: -1,0."},
		{"move -1,0 0,1", "exactly four steps", "can go to: 2,-1 · 3,1."},
		{"move 2,0 2,1", "no unit on 2,0", "can move are on: -1,0."},
		{"place jumper 1,1", "touches another network",
		 "-2,-1 · -2,0 · -1,-1 · -1,1 · 0,1."},
		{"place mothership -2,0", "none of those left", "Decoy, Sprinter"},
		{"clone -1,0 1,1", "not next to", "-2,-1 · -2,0 · -1,-1 · -1,1 · 0,1."},
		{"emp -1,0 1,0", "not of the kind", "-1,0"},
		{"transfer 0,0 mind 1,0", "no ship on 1,0", "mind"},
		{"transfer 0,0", "transfer FROM decoy CELL mind TARGET", "stay"},
		{"move -1 0", "move FROM TO", "two numbers"},
	};
	const struct game_view *view = view_of(*state, play(*state, LINE), 1);

	for (size_t i = 0; i < COUNT_OF(answers); i++) {
		struct strings canonical;
		struct refusal refusal;

		assert_false(collective.views->check(
			*state, view, orders_split(*state, answers[i][0]), &canonical, &refusal));
		assert_contains(message_words(*state, refusal.reason, NULL), answers[i][1]);
		assert_contains(message_words(*state, refusal.reason, NULL), answers[i][2]);
	}
}

static void the_diagram_names_every_cell(void **state)
{
	const struct match *match = play(*state, LINE "set marker -2,0 = yes\nset trap 1 = 3,1");
	struct briefing briefing =
		collective.views->describe(*state, view_of(*state, match, 1), DEPTH_RECENT);

	assert_string_equal(strings_join(*state, briefing.diagram, "\n"),
			    " ,1|   -1   0   1   2 (T)\n"
			    " ,0|(P)  1W  1M  2O  2S   3\n"
			    ",-1|   -2  -1   0   1   2");
}

static struct draft clicked(struct arena *arena, const char *script, const char *clicks)
{
	struct draft draft;

	assert_true(collective.views->follow_clicks(arena, view_of(arena, play(arena, script), 1),
						    text_words(arena, clicks), &draft));
	return draft;
}

static void clicks_make_moves_and_powers(void **state)
{
	static const char *const drafts[][2] = {
		{"-1,0 3,1", "move -1,0 3,1"},
		{"ship decoy -2,0", "place decoy -2,0"},
		{"-1,0 clone 0,1", "clone -1,0 0,1"},
		{"0,0 transfer no-decoy stay", "transfer 0,0 stay"},
		{"0,0 transfer 0,1 0,1", "transfer 0,0 decoy 0,1 mind 0,1"},
	};

	for (size_t i = 0; i < COUNT_OF(drafts); i++)
		assert_string_equal(
			strings_join(*state, clicked(*state, LINE, drafts[i][0]).orders, ";"),
			drafts[i][1]);
	assert_int_equal(clicked(*state, LINE, "-1,0").next.count, 3);
}

static void a_draft_says_what_it_would_surround(void **state)
{
	const char *own = SIEGE "set unit 0,0 1 = 1 mothership\nset unit 1,0 1 = 2 mothership";
	struct draft attack = clicked(*state, SIEGE, "2,0 0,-1");
	struct draft blunder = clicked(*state, own, "2,0 0,-1");

	assert_int_equal(attack.notes.count, 1);
	assert_int_equal(attack.warnings.count, 0);
	assert_int_equal(blunder.warnings.count, 1);
	assert_contains(message_words(*state, blunder.warnings.items[0], NULL), "will fall");
}

static void the_bot_takes_a_win_and_averts_a_loss(void **state)
{
	struct match *attack = play(*state, SIEGE), *defence = play(*state, SIEGE "set turn = 2");

	assert_null(match_let_bots_play(attack));
	assert_true(audience_equal(collective.rules->winners(attack->state), AUDIENCE_OF(1)));
	assert_null(match_let_bots_play(defence));
	assert_null(match_let_bots_play(defence));
	assert_false(match_is_over(defence));
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		UNIT(only_its_sender_can_tell_twin_orders_apart),
		UNIT(a_refusal_names_the_rule_and_what_is_open),
		UNIT(the_diagram_names_every_cell),
		UNIT(clicks_make_moves_and_powers),
		UNIT(a_draft_says_what_it_would_surround),
		UNIT(the_bot_takes_a_win_and_averts_a_loss),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
