/* What a page never folds away must be what the public sees, in every game that has secrets. */
#include "games/random_play.h"
#include "unit/unit.h"

#include "i18n/format.h"
#include "render/picture/label.h"

static int seats_with_secrets;

static const char *in_the_open(struct arena *arena, const struct game_views *views,
			       const struct game_view *view)
{
	struct sections position = views->describe(arena, view, DEPTH_RECENT).position;
	const struct picture *picture = views->draw(arena, view, DEPTH_RECENT).items[0];
	struct buffer text = {arena};

	FOR_EACH (section, position)
		FOR_EACH (row, section->rows)
			buffer_format(&text, "%s: %s\n", message_words(arena, row->label, NULL),
				      message_words(arena, row->value, NULL));
	FOR_EACH (shape, picture->shapes)
		if (shape->secrecy != SHOWN_WITH_SECRETS)
			buffer_format(&text, "%d %d %g,%g %s\n", shape->kind, shape->paint.fill,
				      shape->points.items->x, shape->points.items->y,
				      shape->kind == SHAPE_TEXT ? label_of(arena, shape, NULL).text
								: "");
	return buffer_text(&text);
}

static void inspect(const struct played_position *position)
{
	struct arena *arena = position->arena;
	const struct game *game = position->game;
	seat_t seat = 1 + (seat_t)stream_below(position->bot_random, position->setup->seats);
	const struct game_view *own = game->rules->view(arena, position->state, seat);
	const struct game_view *public = game->rules->view(arena, position->state, VIEWER_PUBLIC);

	if (game->rules->is_over(position->state) ||
	    !game->views->describe(arena, own, DEPTH_RECENT).secrets.count)
		return;

	struct strings shown = text_split(arena, in_the_open(arena, game->views, own), '\n');
	struct strings known = text_split(arena, in_the_open(arena, game->views, public), '\n');

	seats_with_secrets++;
	FOR_EACH (line, shown)
		if (!strings_contain(known, *line))
			fail_msg("%s shows seat %d: %s", game->id, seat, *line);
	assert_int_equal(shown.count, known.count);
}

static void the_position_and_its_picture_show_no_secret(void **state)
{
	(void)state;
	FOR_EACH_GAME (game) {
		if (!game->views->draw)
			continue;
		seats_with_secrets = 0;
		play_game_at_random(game, 1, inspect);
		assert_int_equal(seats_with_secrets > 0, game->views->telling_words != NULL);
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {UNIT(the_position_and_its_picture_show_no_secret)};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
