#include "games/tour.h"

#include "base/catalogue.h"
#include "games/orders.h"
#include "unit/unit.h"

#define ATTEMPTS 4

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
			buffer_format(
				&line, " %s",
				field->values.items[stream_below(whim, field->values.count)].words);
	}
	return orders_split(arena, buffer_text(&line));
}

static void move_at_random(struct match *match, seat_t seat, struct stream *whim)
{
	struct arena *arena = match->arena;
	const struct game *game = match->fixture.game;
	const struct game_view *view = game->rules->view(arena, match->state, seat);
	struct menus menus = game->views->menus(arena, view);
	uint32_t mood = stream_below(whim, 10);
	struct refusal refusal;

	for (int attempt = 0; mood < 5 && attempt < ATTEMPTS; attempt++)
		if (game->rules->apply(arena, match->state, seat, random_orders(arena, menus, whim),
				       &refusal))
			return;
	if (mood < 9 && !game->rules->apply(arena, match->state, seat,
					    game->views->bot(arena, view, whim), &refusal))
		fail_msg("a bot was refused: %s", message_words(arena, refusal.reason, NULL));
}

static void tour_game(const struct fixture *fixture, void (*visit)(const struct stop *stop))
{
	struct events events = {0};
	struct match match = match_start(arena_new(), fixture, &events);
	struct stream whim = chance_stream(&match.chance, "tour");

	for (;;) {
		bool over = match_is_over(&match);

		FOR_EACH_SEAT (seat, over ? 0 : fixture->setup.seats)
			move_at_random(&match, seat, &whim);

		struct stop stop = {arena_new(), fixture->game, &fixture->setup,
				    match.state, match.chance,  events,
				    &whim};

		visit(&stop);
		arena_free(stop.arena);
		if (over)
			break;
		events = (struct events){0};
		match_resolve(&match, &events);
	}
	arena_free(match.arena);
}

void tour(int games_a_size, void (*visit)(const struct stop *stop))
{
	struct arena *arena = arena_new();

	assert_non_null(games[0]);
	for (const struct game *const *game = games; *game; game++) {
		struct fixture fixture;

		assert_null(fixture_read(arena, text_words(arena, (*game)->id), &fixture));
		for (int seats = (*game)->min_seats; seats <= (*game)->max_seats; seats++) {
			fixture.setup.seats = seats;
			assert_null(game_check_setup(arena, *game, &fixture.setup));
			for (int i = 0; i < games_a_size; i++, fixture.seed++)
				tour_game(&fixture, visit);
		}
	}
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
