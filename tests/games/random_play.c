#include "games/random_play.h"

#include <stdlib.h>

#include "games/api/adjudication.h"
#include "games/api/failure.h"
#include "games/kit/orders.h"
#include "games/random_cast.h"
#include "games/registry.h"
#include "i18n/format.h"
#include "model/script_files.h"
#include "referee/showing.h"
#include "unit/unit.h"

#define ATTEMPTS 4

/* Random play can be very slow to end a game in turns, so someone resigns from here on. */
#define LONGEST_GAME 300

static const struct game_setup_case {
	const char *terms;
	uint32_t stride;  /* about one position in so many is inspected, and always the last */
	size_t cast_part; /* from 1: which part of the library its cast is drawn from; or 0 */
} game_setup_cases[] = {
#include "games/game_setups.inc"
};

struct phase_info phase_info_at(const struct played_position *position)
{
	return view_phase_info(
		position->game->views,
		position->game->rules->view(position->arena, position->state, VIEWER_PUBLIC),
		position->setup->seats);
}

bool is_awaited(const struct played_position *position, seat_t seat)
{
	return !position->game->rules->is_over(position->state) &&
	       audience_has(phase_info_at(position).awaited, seat);
}

enum outcome try_orders(const struct played_position *position, struct game_state *state,
			seat_t seat, struct strings orders, struct refusal *refusal)
{
	struct events unheard = {0};

	return position->game->rules->apply(position->arena, state, seat, orders, &position->chance,
					    &unheard, refusal);
}

bool next_viewer(const struct played_position *position, viewer_t *viewer)
{
	*viewer = *viewer == position->setup->seats ? VIEWER_GM : *viewer + 1;
	return *viewer <= VIEWER_GM;
}

struct strings random_orders(struct arena *arena, struct menus menus, struct stream *bot_random)
{
	struct buffer line = {arena};

	FOR_EACH (menu, menus) {
		if (stream_below(bot_random, 4) == 0)
			continue;

		struct choice choice =
			menu->choices.items[stream_below(bot_random, menu->choices.count)];

		if (stream_below(bot_random, 3) == 0) {
			buffer_format(&line, "; %s", choice.example);
			continue;
		}
		buffer_format(&line, "; %s", choice.opening);
		FOR_EACH (field, choice.fields)
			if (field->is_text)
				buffer_add(&line, ": one | two | three");
			else
				buffer_format(&line, " %s",
					      field->values
						      .items[stream_below(bot_random,
									  field->values.count)]
						      .words);
	}
	return orders_split(arena, buffer_text(&line));
}

static void send_some_sheet(struct match *match, seat_t seat, struct stream *bot_random,
			    struct events *events)
{
	struct arena *arena = match->arena;
	const struct game *game = match->match_setup.game;
	const struct game_view *view = game->rules->view(arena, match->state, seat);
	struct menus menus = game->views->menus(arena, view);
	uint32_t mood = stream_below(bot_random, 10);
	struct refusal refusal;

	for (int attempt = 0; mood < 5 && attempt < ATTEMPTS; attempt++)
		if (match_apply(match, seat, random_orders(arena, menus, bot_random), events,
				&refusal))
			return;
	if (mood < 9 &&
	    !match_apply(match, seat, game->views->bot(arena, view, bot_random), events, &refusal))
		fail_msg("a bot was refused: %s", message_words(arena, refusal.reason, NULL));
}

/* Now and then a game master who has orders to give tries some. */
static void meddle(struct match *match, struct stream *bot_random, struct events *events)
{
	const struct game *game = match->match_setup.game;
	struct refusal refusal;

	if (!game_takes_masters_orders(game) || stream_below(bot_random, 3))
		return;

	struct menus menus = game->views->menus(
		match->arena, game->rules->view(match->arena, match->state, VIEWER_GM));

	if (match_apply(match, VIEWER_GM, random_orders(match->arena, menus, bot_random), events,
			&refusal) == ORDERS_REFUSED)
		assert_non_null(refusal.reason);
}

static void send_sheets(struct match *match, struct stream *bot_random, struct events *events)
{
	meddle(match, bot_random, events);
	FOR_EACH_SEAT (seat, match->match_setup.setup.seats)
		if (!match_is_over(match) && audience_has(match_phase_info(match).awaited, seat))
			send_some_sheet(match, seat, bot_random, events);
}

static void make_some_move(struct match *match, struct stream *bot_random, struct events *events)
{
	const struct game *game = match->match_setup.game;
	struct phase_info phase_info = match_phase_info(match);
	seat_t seat = audience_first_seat(phase_info.awaited);
	struct arena *scratch = arena_new();
	struct strings moves =
		game->views->moves(scratch, game->rules->view(scratch, match->state, seat));
	struct refusal refusal;

	assert_true(audience_equal(phase_info.awaited, AUDIENCE_OF(seat)));
	assert_true(moves.count > 0);

	const char *move = match->chance.phase_id > LONGEST_GAME
				   ? RESIGNATION
				   : moves.items[stream_below(bot_random, moves.count)];

	if (phase_info.timing != UNTIMED && !phase_info.silence_ends_game &&
	    stream_below(bot_random, 100) == 0)
		match_resolve(match, events);
	else if (!match_apply(match, seat, orders_split(match->arena, move), events, &refusal))
		fail_msg("%s: %s", move, message_words(scratch, refusal.reason, NULL));
	arena_free(scratch);
}

/* As the platform does for a game master or an engine. */
static void release_turn(struct match *match, struct stream *bot_random, struct events *events)
{
	seat_t winner = 1 + (seat_t)stream_below(bot_random, match->match_setup.setup.seats);
	const char *order = match_phase_info(match).turn > 2 && !stream_below(bot_random, 4)
				    ? text_format(match->arena, LAST_RELEASE_ORDER " %d", winner)
				    : RELEASE_ORDER;
	struct refusal refusal;

	assert_int_equal(
		match_apply(match, VIEWER_GM, (struct strings){&order, 1}, events, &refusal),
		ORDERS_ENDED_PHASE);
}

static void assert_no_failure(struct arena *arena)
{
	struct game_failure failure;

	if (game_failure_take(arena, &failure))
		fail_msg("%s", message_words(arena, game_failure_words(arena, failure), NULL));
}

static int play_match(const struct match_setup *match_setup, uint32_t stride,
		      void (*inspect)(const struct played_position *position))
{
	struct events events = {0};
	struct match match = match_start(arena_new(), match_setup, &events);
	struct stream bot_random = chance_stream(&match.chance, "random play");
	bool in_turns = match_setup->game->views->in_turns;
	int inspected = 0;

	for (;;) {
		if (!in_turns)
			send_sheets(&match, &bot_random, &events);

		bool over = match_is_over(&match);

		assert_no_failure(match.arena);
		if (over || stream_below(&bot_random, stride) == 0) {
			struct played_position position = {arena_new(),         match_setup->game,
							   &match_setup->setup, match.state,
							   match.chance,        events,
							   &bot_random};

			inspect(&position);
			assert_no_failure(position.arena);
			inspected++;
			arena_free(position.arena);
			events = (struct events){0};
		}
		if (over)
			break;
		if (in_turns)
			make_some_move(&match, &bot_random, &events);
		else if (match_setup->game->views->is_adjudicated &&
			 match_phase_info(&match).timing == UNTIMED)
			release_turn(&match, &bot_random, &events);
		else
			match_resolve(&match, &events);
	}
	arena_free(match.arena);
	return inspected;
}

/* The registry's games, and the scripts that game_setups.inc names by their files. */
static const struct game *const *tested_games(void)
{
	static LIST_OF(const struct game *) games;
	static struct arena *arena;

	if (arena)
		return games.items;
	arena = arena_new();
	for (const struct game *const *game = games_listed(); *game; game++)
		PUSH(arena, games, *game);
	for (size_t i = 0; i < COUNT_OF(game_setup_cases); i++) {
		struct strings terms = text_words(arena, game_setup_cases[i].terms);
		struct match_setup setup;

		if (!names_script_files(terms.items[0]))
			continue;
		assert_null(match_setup_read(arena, getenv("SOURCE_DIR"), terms, &setup));
		if (setup.game != games.items[games.count - 1])
			PUSH(arena, games, setup.game);
	}
	PUSH(arena, games, NULL);
	return games.items;
}

const struct game *next_game(const struct game *previous)
{
	const char *only = getenv("ONLY_GAME");
	const struct game *const *game = tested_games();

	while (previous && *game++ != previous)
		continue;
	while (only && *game && !text_equal(only, (*game)->id))
		game++;
	if (!previous && !*game)
		fail_msg("ONLY_GAME names no game");
	return *game;
}

/* Each game has its own teams and modifiers. */
static void draw_cast(struct arena *arena, size_t part, struct match_setup *match_setup)
{
	const struct option_spec *const tables[] = {match_setup->game->options, NULL};
	struct stream stream = chance_stream(
		&(struct chance){seed_of_number(match_setup->seed), (int64_t)part}, "cast");
	struct strings library = library_roles(arena), roles = {0};
	size_t seats = match_setup->setup.seats;

	for (size_t i = 0; i < seats; i++)
		PUSH(arena, roles,
		     library.items[((part - 1) * seats + (i + match_setup->seed) % seats) %
				   library.count]);

	const char *cast = text_format(
		arena, "cast=%s", strings_join(arena, random_cast(arena, roles, &stream), ", "));

	assert_null(options_read_over(arena, tables, (struct strings){&cast, 1},
				      match_setup->setup.options, &match_setup->setup.options));
}

int play_game_at_random(const struct game *game, int times,
			void (*inspect)(const struct played_position *position))
{
	struct arena *arena = arena_new();
	int inspected = 0;

	times = getenv("PLAY_ONCE") ? 1 : times;
	for (size_t i = 0; i < COUNT_OF(game_setup_cases); i++) {
		struct match_setup match_setup;

		assert_null(match_setup_read(arena, getenv("SOURCE_DIR"),
					     text_words(arena, game_setup_cases[i].terms),
					     &match_setup));
		if (!text_equal(game->id, match_setup.game->id))
			continue;
		match_setup.game = game;
		match_setup.seed = 100 * (int64_t)match_setup.setup.seats;
		for (int time = 0; time < times; time++, match_setup.seed++) {
			if (game_setup_cases[i].cast_part)
				draw_cast(arena, game_setup_cases[i].cast_part, &match_setup);
			assert_null(game_check_setup(arena, game, &match_setup.setup));
			inspected += play_match(&match_setup, game_setup_cases[i].stride, inspect);
		}
	}
	arena_free(arena);
	return inspected;
}

void play_at_random(int times, void (*inspect)(const struct played_position *position))
{
	FOR_EACH_GAME (game)
		if (!play_game_at_random(game, times, inspect))
			fail_msg("%s has no line in game_setups.inc", game->id);
}

struct game_state *copy_state(const struct played_position *position,
			      const struct game_state *state)
{
	const struct message *wrong = NULL;
	struct facts facts;

	assert_null(facts_read(position->arena, state_text(position, state), &facts));

	struct game_state *copy =
		position->game->rules->read(position->arena, position->setup, &facts, &wrong);

	if (!copy)
		fail_msg("%s\n%s", message_words(position->arena, wrong, NULL),
			 state_text(position, state));
	return copy;
}

const char *state_text(const struct played_position *position, const struct game_state *state)
{
	struct facts facts = position->game->rules->write(position->arena, state);

	return facts_write(position->arena, &facts);
}

const char *view_text(const struct played_position *position, const struct game_state *state,
		      viewer_t viewer)
{
	struct facts facts = position->game->views->facts(
		position->arena, position->game->rules->view(position->arena, state, viewer));

	return facts_write(position->arena, &facts);
}

const char *talk_channels_text(const struct played_position *position, const struct game_view *view)
{
	struct talk_channels talk_channels =
		view_talk_channels(position->arena, position->game->views, view);
	struct buffer text = {position->arena};

	buffer_format(&text, "%s\n", audience_write(position->arena, talk_channels.open.audience));
	FOR_EACH (channel, talk_channels.channels)
		buffer_format(&text, "%s %s\n", audience_write(position->arena, channel->audience),
			      message_words(position->arena, channel->label, NULL));
	return buffer_text(&text);
}

static void add_line(struct buffer *text, const struct message *message)
{
	buffer_add(text, message_words(text->arena, message, NULL));
	buffer_add(text, "\n");
}

const char *worded_view(const struct played_position *position, const struct game_view *view)
{
	struct arena *arena = position->arena;
	struct briefing briefing = position->game->views->describe(arena, view, DEPTH_WHOLE);
	struct menus menus = position->game->views->menus(arena, view);
	struct rows rows = briefing_rows(arena, &briefing);
	struct messages labels = menus_labels(arena, menus);
	struct buffer text = {arena};

	FOR_EACH (paragraph, briefing.primer)
		add_line(&text, *paragraph);
	FOR_EACH (row, rows) {
		add_line(&text, row->label);
		add_line(&text, row->value);
	}
	FOR_EACH (label, labels)
		add_line(&text, *label);
	FOR_EACH (menu, menus)
		FOR_EACH (choice, menu->choices)
			buffer_format(&text, "[%s] [%s] [%d]\n", choice->usage, choice->example,
				      choice->likely);
	return buffer_text(&text);
}
