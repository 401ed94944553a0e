#include "games/tour.h"

#include <stdlib.h>

#include "base/catalogue.h"
#include "games/orders.h"
#include "unit/unit.h"

#define ATTEMPTS 4

/* Random play can be very slow to end a game in turns, so someone resigns from here on. */
#define LONGEST_GAME 300

static const struct itinerary {
	const char *terms;
	uint32_t stride; /* about one stop in so many is visited, and always the last */
} itineraries[] = {
#include "games/itineraries.inc"
};

struct pace pace_at(const struct stop *stop)
{
	return view_pace(stop->game->views,
			 stop->game->rules->view(stop->arena, stop->state, VIEWER_PUBLIC),
			 stop->setup->seats);
}

bool is_awaited(const struct stop *stop, seat_t seat)
{
	return !stop->game->rules->is_over(stop->state) &&
	       (pace_at(stop).awaited & AUDIENCE_OF(seat));
}

enum outcome try_orders(const struct stop *stop, struct game_state *state, seat_t seat,
			struct strings orders, struct refusal *refusal)
{
	struct events unheard = {0};

	return stop->game->rules->apply(stop->arena, state, seat, orders, &stop->chance, &unheard,
					refusal);
}

bool next_viewer(const struct stop *stop, viewer_t *viewer)
{
	*viewer = *viewer == stop->setup->seats ? VIEWER_GM : *viewer + 1;
	return *viewer <= VIEWER_GM;
}

struct strings random_orders(struct arena *arena, struct menus menus, struct stream *whim)
{
	struct buffer line = {arena};

	FOR_EACH (menu, menus) {
		if (stream_below(whim, 4) == 0)
			continue;

		struct choice choice = menu->choices.items[stream_below(whim, menu->choices.count)];

		if (stream_below(whim, 3) == 0) {
			buffer_format(&line, "; %s", choice.example);
			continue;
		}
		buffer_format(&line, "; %s", choice.opening);
		FOR_EACH (field, choice.fields)
			if (field->is_text)
				buffer_add(&line, ": one | two | three");
			else
				buffer_format(
					&line, " %s",
					field->values.items[stream_below(whim, field->values.count)]
						.words);
	}
	return orders_split(arena, buffer_text(&line));
}

static void send_some_sheet(struct match *match, seat_t seat, struct stream *whim,
			    struct events *events)
{
	struct arena *arena = match->arena;
	const struct game *game = match->fixture.game;
	const struct game_view *view = game->rules->view(arena, match->state, seat);
	struct menus menus = game->views->menus(arena, view);
	uint32_t mood = stream_below(whim, 10);
	struct refusal refusal;

	for (int attempt = 0; mood < 5 && attempt < ATTEMPTS; attempt++)
		if (match_apply(match, seat, random_orders(arena, menus, whim), events, &refusal))
			return;
	if (mood < 9 &&
	    !match_apply(match, seat, game->views->bot(arena, view, whim), events, &refusal))
		fail_msg("a bot was refused: %s", message_words(arena, refusal.reason, NULL));
}

/* Now and then a game master who has orders to give tries some. */
static void meddle(struct match *match, struct stream *whim, struct events *events)
{
	const struct game *game = match->fixture.game;
	struct refusal refusal;

	if (!game_takes_masters_orders(game) || stream_below(whim, 3))
		return;

	struct menus menus = game->views->menus(
		match->arena, game->rules->view(match->arena, match->state, VIEWER_GM));

	if (match_apply(match, VIEWER_GM, random_orders(match->arena, menus, whim), events,
			&refusal) == ORDERS_REFUSED)
		assert_non_null(refusal.reason);
}

static void send_sheets(struct match *match, struct stream *whim, struct events *events)
{
	meddle(match, whim, events);
	FOR_EACH_SEAT (seat, match->fixture.setup.seats)
		if (!match_is_over(match) && (match_pace(match).awaited & AUDIENCE_OF(seat)))
			send_some_sheet(match, seat, whim, events);
}

static void make_some_move(struct match *match, struct stream *whim, struct events *events)
{
	const struct game *game = match->fixture.game;
	struct pace pace = match_pace(match);
	seat_t seat = __builtin_ctz(pace.awaited);
	struct arena *scratch = arena_new();
	struct strings moves =
		game->views->moves(scratch, game->rules->view(scratch, match->state, seat));
	struct refusal refusal;

	assert_int_equal(pace.awaited, AUDIENCE_OF(seat));
	assert_true(moves.count > 0);

	const char *move = match->chance.phase_id > LONGEST_GAME
				   ? RESIGNATION
				   : moves.items[stream_below(whim, moves.count)];

	if (pace.timing != UNTIMED && !pace.silence_ends_game && stream_below(whim, 100) == 0)
		match_resolve(match, events);
	else if (!match_apply(match, seat, orders_split(match->arena, move), events, &refusal))
		fail_msg("%s: %s", move, message_words(scratch, refusal.reason, NULL));
	arena_free(scratch);
}

static void tour_game(const struct fixture *fixture, uint32_t stride,
		      void (*visit)(const struct stop *stop))
{
	struct events events = {0};
	struct match match = match_start(arena_new(), fixture, &events);
	struct stream whim = chance_stream(&match.chance, "tour");
	bool in_turns = fixture->game->views->in_turns;

	for (;;) {
		if (!in_turns)
			send_sheets(&match, &whim, &events);

		bool over = match_is_over(&match);

		if (over || stream_below(&whim, stride) == 0) {
			struct stop stop = {arena_new(), fixture->game, &fixture->setup,
					    match.state, match.chance,  events,
					    &whim};

			visit(&stop);
			arena_free(stop.arena);
			events = (struct events){0};
		}
		if (over)
			break;
		if (in_turns)
			make_some_move(&match, &whim, &events);
		else
			match_resolve(&match, &events);
	}
	arena_free(match.arena);
}

void tour(int times, void (*visit)(const struct stop *stop))
{
	struct arena *arena = arena_new();
	struct strings toured = {0};
	const char *only = getenv("TOUR_GAME");

	times = getenv("TOUR_ONCE") ? 1 : times;

	for (size_t i = 0; i < COUNT_OF(itineraries); i++) {
		struct fixture fixture;

		assert_null(fixture_read(arena, getenv("SOURCE_DIR"),
					 text_words(arena, itineraries[i].terms), &fixture));
		assert_null(game_check_setup(arena, fixture.game, &fixture.setup));
		PUSH(arena, toured, fixture.game->id);
		if (only && !text_equal(only, fixture.game->id))
			continue;
		fixture.seed = 100 * (int64_t)fixture.setup.seats;
		for (int time = 0; time < times; time++, fixture.seed++)
			tour_game(&fixture, itineraries[i].stride, visit);
	}
	for (const struct game *const *game = games; *game; game++)
		assert_true(strings_contain(toured, (*game)->id));
	arena_free(arena);
}

struct game_state *copy_state(const struct stop *stop, const struct game_state *state)
{
	const struct message *wrong = NULL;
	struct facts facts;

	assert_null(facts_read(stop->arena, state_text(stop, state), &facts));

	struct game_state *copy = stop->game->rules->read(stop->arena, stop->setup, &facts, &wrong);

	if (!copy)
		fail_msg("%s\n%s", message_words(stop->arena, wrong, NULL),
			 state_text(stop, state));
	return copy;
}

const char *state_text(const struct stop *stop, const struct game_state *state)
{
	struct facts facts = stop->game->rules->write(stop->arena, state);

	return facts_write(stop->arena, &facts);
}

const char *view_text(const struct stop *stop, const struct game_state *state, viewer_t viewer)
{
	struct facts facts = stop->game->views->facts(
		stop->arena, stop->game->rules->view(stop->arena, state, viewer));

	return facts_write(stop->arena, &facts);
}

const char *voice_text(const struct stop *stop, const struct game_view *view)
{
	struct voice voice = view_voice(stop->arena, stop->game->views, view);
	struct buffer text = {stop->arena};

	buffer_format(&text, "%u\n", voice.open.audience);
	FOR_EACH (channel, voice.channels)
		buffer_format(&text, "%u %s\n", channel->audience,
			      message_words(stop->arena, channel->label, NULL));
	return buffer_text(&text);
}

static void add_line(struct buffer *text, const struct message *message)
{
	buffer_add(text, message_words(text->arena, message, NULL));
	buffer_add(text, "\n");
}

static void add_sections(struct buffer *text, struct sections sections)
{
	FOR_EACH (section, sections) {
		add_line(text, section->heading);
		FOR_EACH (row, section->rows) {
			add_line(text, row->label);
			add_line(text, row->value);
		}
	}
}

static void add_choice(struct buffer *text, const struct choice *choice)
{
	add_line(text, choice->label);
	buffer_format(text, "[%s] [%s] [%d]\n", choice->usage, choice->example, choice->likely);
	FOR_EACH (field, choice->fields) {
		add_line(text, field->label);
		FOR_EACH (value, field->values)
			add_line(text, value->label);
	}
}

const char *worded_view(const struct stop *stop, const struct game_view *view)
{
	struct briefing briefing = stop->game->views->describe(stop->arena, view, DEPTH_WHOLE);
	struct menus menus = stop->game->views->menus(stop->arena, view);
	struct buffer text = {stop->arena};

	add_line(&text, briefing.title);
	add_line(&text, briefing.task);
	add_line(&text, briefing.silence);
	FOR_EACH (paragraph, briefing.primer)
		add_line(&text, *paragraph);
	FOR_EACH (secret, briefing.secrets)
		add_line(&text, *secret);
	add_sections(&text, briefing.position);
	add_sections(&text, briefing.past);
	FOR_EACH (menu, menus) {
		add_line(&text, menu->title);
		FOR_EACH (choice, menu->choices)
			add_choice(&text, choice);
	}
	return buffer_text(&text);
}
