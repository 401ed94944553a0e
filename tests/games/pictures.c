/* What picture.h asks of a picture, held against every game along seeded random games. */
#include "games/random_play.h"
#include "unit/unit.h"

#include "i18n/language.h"
#include "render/picture/cutting.h"
#include "render/picture/inks.h"
#include "render/picture/label.h"

/* The width of a text is an estimate, and nobody misses the rim of a stroke. */
#define SLACK 3
#define CLICKS 4

static int pictures_seen, drafts_seen;

static bool is_inside(const struct picture *picture, struct point point)
{
	return point.x >= -SLACK && point.x <= picture->width + SLACK && point.y >= -SLACK &&
	       point.y <= picture->height + SLACK;
}

/* Returns NULL, or what is wrong. */
static const char *text_fault(struct arena *arena, const struct picture *picture,
			      const struct shape *shape, const struct reader *reader)
{
	struct label label = label_of(arena, shape, reader);
	double left = label.at.x - label.width * label_lead(shape->lettering.alignment);

	if (strstr(label.text, CATALOGUE_GAP))
		return text_format(arena, "a gap in \"%s\"", label.text);
	if (label.size < SMALLEST_LETTERS)
		return text_format(arena, "\"%s\" is too small", label.text);
	if (!is_inside(picture, (struct point){left, label.at.y - 0.75 * label.size}) ||
	    !is_inside(picture, (struct point){left + label.width, label.at.y}))
		return text_format(arena, "\"%s\" runs over the edge", label.text);
	return NULL;
}

static const char *shape_fault(struct arena *arena, const struct picture *picture,
			       const struct shape *shape, const struct reader *reader)
{
	double reach = (shape->kind == SHAPE_CIRCLE ? shape->radius : 0) +
		       (shape->paint.stroke ? stroke_width(shape->paint) / 2 : 0);

	if (shape->paint.fill >= INK_COUNT || shape->paint.stroke >= INK_COUNT ||
	    shape->lettering.ink >= INK_COUNT)
		return "there is no such ink";
	if (shape->kind == SHAPE_TEXT)
		return text_fault(arena, picture, shape, reader);
	FOR_EACH (point, shape->points)
		if (!is_inside(picture, (struct point){point->x - reach, point->y - reach}) ||
		    !is_inside(picture, (struct point){point->x + reach, point->y + reach}))
			return text_format(arena, "a shape at %.0f, %.0f runs over the edge",
					   point->x, point->y);
	return NULL;
}

static const char *fault(struct arena *arena, const struct picture *picture)
{
	struct reader reader = {0};
	const char *wrong = NULL;

	FOR_EACH_SEAT (seat, LAST_SEAT)
		PUSH(arena, reader.nicks, "a-very-long-nickname");

	const char *title = message_words(arena, picture->title, &reader);

	if (!*title || strstr(title, CATALOGUE_GAP))
		return text_format(arena, "the title is \"%s\"", title);
	if (!picture->shapes.count)
		return "it is empty";
	for (size_t i = 0; !wrong && i < picture->shapes.count; i++)
		wrong = shape_fault(arena, picture, &picture->shapes.items[i], &reader);
	return wrong;
}

/* A page shows each band by itself. */
static const char *band_fault(struct arena *arena, const struct picture *picture)
{
	struct bands bands = picture_bands(arena, picture);
	const struct picture *each[] = {bands.above, bands.map, bands.below};
	const char *wrong = NULL;
	size_t shapes = 0;

	for (size_t i = 0; i < COUNT_OF(each); i++)
		for (size_t j = 0; each[i] && !wrong && j < each[i]->shapes.count; j++, shapes++)
			wrong = shape_fault(arena, each[i], &each[i]->shapes.items[j], NULL);
	return wrong || shapes == picture->shapes.count ? wrong : "a shape is in no band";
}

static void check_picture(const struct played_position *position, const struct picture *picture)
{
	const char *cut = picture->map.height > 0 ? band_fault(position->arena, picture) : NULL;

	if (cut)
		fail_msg("%s in bands: %s", position->game->id, cut);
	for (const struct language *language = languages; language->code; language++) {
		language_use(language);

		const char *wrong = fault(position->arena, picture);

		language_use(ENGLISH);
		if (wrong)
			fail_msg("%s in %s: %s", position->game->id, language->code, wrong);
	}
}

static void check_drafts(const struct played_position *position, const struct game_view *view)
{
	struct strings clicks = {0};
	struct draft draft;

	while (clicks.count < CLICKS &&
	       position->game->views->follow_clicks(position->arena, view, clicks, &draft)) {
		check_picture(position, draft.picture);
		drafts_seen++;
		if (!draft.next.count)
			break;
		PUSH(position->arena, clicks,
		     draft.next.items[stream_below(position->bot_random, draft.next.count)].name);
	}
}

static void inspect(const struct played_position *position)
{
	const struct game_views *views = position->game->views;
	viewer_t viewer = (viewer_t)stream_below(position->bot_random, position->setup->seats + 2);

	if (viewer > position->setup->seats)
		viewer = VIEWER_GM;

	const struct game_view *view =
		position->game->rules->view(position->arena, position->state, viewer);
	struct pictures pictures =
		view_pictures(position->arena, views, view,
			      stream_below(position->bot_random, 2) ? DEPTH_WHOLE : DEPTH_RECENT);

	assert_int_equal(pictures.count > 0, views->draw != NULL);
	pictures_seen += (int)pictures.count;
	FOR_EACH (picture, pictures)
		check_picture(position, *picture);
	if (views->follow_clicks)
		check_drafts(position, view);
}

static void every_picture_is_worded_and_within_its_edges(void **state)
{
	(void)state;
	FOR_EACH_GAME (game) {
		pictures_seen = drafts_seen = 0;
		play_game_at_random(game, 1, inspect);
		if (game->views->draw)
			assert_some(game, pictures_seen);
		if (game->views->follow_clicks)
			assert_some(game, drafts_seen);
	}
}

static void faults_are_found(void **state)
{
	struct arena *arena = *state;
	struct picture *pictures[3];

	for (size_t i = 0; i < COUNT_OF(pictures); i++)
		pictures[i] = picture_new(arena, MESSAGE(arena, "you.master"), 100, 100);
	draw_circle(pictures[0], (struct point){95, 50}, 10, (struct paint){INK_RED});
	draw_nick(pictures[1], (struct point){50, 50}, 1, (struct lettering){INK_TEXT, 18});
	draw_words(pictures[2], (struct point){50, 50}, MESSAGE(arena, "you.player"),
		   (struct lettering){INK_TEXT, 18, .room = 90});
	assert_contains(fault(arena, pictures[0]), "a shape at 95, 50");
	assert_contains(fault(arena, pictures[1]), "nickname\" runs over");
	assert_contains(fault(arena, pictures[2]), "a gap");
}

static void each_label_of_a_wide_map_is_whole_in_some_mailed_picture(void **state)
{
	struct arena *arena = *state;

	for (int cells = 10; cells < 45; cells++) {
		struct picture *wide =
			picture_new(arena, MESSAGE(arena, "you.master"), 70 * cells, 300);
		struct strings whole = {0};

		wide->map = (struct map_band){0, 300, 70};
		for (int i = 0; i < cells; i++)
			draw_text(wide, (struct point){70 * i + 35, 30 + i % 4 * 80},
				  text_format(arena, "-%d,-%d", i, i),
				  (struct lettering){INK_TEXT, 20, .room = 68});

		struct pictures mailed = pictures_for_mail(arena, (struct pictures){&wide, 1});

		FOR_EACH (part, mailed) {
			assert_true((*part)->width <= PICTURE_WIDTH);
			FOR_EACH (shape, (*part)->shapes)
				if (shape->kind == SHAPE_TEXT &&
				    !text_fault(arena, *part, shape, NULL))
					PUSH(arena, whole, shape->name);
		}
		FOR_EACH (shape, wide->shapes)
			assert_true(strings_contain(whole, shape->name));
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		UNIT(every_picture_is_worded_and_within_its_edges),
		UNIT(faults_are_found),
		UNIT(each_label_of_a_wide_map_is_whole_in_some_mailed_picture),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
