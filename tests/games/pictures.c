/* What picture.h asks of a picture, held against every game along seeded random games. */
#include "games/tour.h"
#include "unit/unit.h"

#include "base/language.h"
#include "render/inks.h"
#include "render/label.h"

/* The width of a text is an estimate, and nobody misses the rim of a stroke. */
#define SLACK 3
#define CLICKS 4

static int pictures_seen;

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

	FOR_EACH_SEAT (seat, MAX_SEATS)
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

static void check_picture(const struct stop *stop, const struct picture *picture)
{
	for (const struct language *language = languages; language->code; language++) {
		language_use(language);

		const char *wrong = fault(stop->arena, picture);

		language_use(ENGLISH);
		if (wrong)
			fail_msg("%s in %s: %s", stop->game->id, language->code, wrong);
	}
	pictures_seen++;
}

static void check_drafts(const struct stop *stop, const struct game_view *view)
{
	struct strings clicks = {0};
	struct draft draft;

	while (clicks.count < CLICKS &&
	       stop->game->views->compose(stop->arena, view, clicks, &draft)) {
		check_picture(stop, draft.picture);
		if (!draft.next.count)
			break;
		PUSH(stop->arena, clicks,
		     draft.next.items[stream_below(stop->whim, draft.next.count)].name);
	}
}

static void visit(const struct stop *stop)
{
	const struct game_views *views = stop->game->views;
	viewer_t viewer = (viewer_t)stream_below(stop->whim, stop->setup->seats + 2);

	if (viewer > stop->setup->seats)
		viewer = VIEWER_GM;

	const struct game_view *view = stop->game->rules->view(stop->arena, stop->state, viewer);
	struct pictures pictures = view_pictures(
		stop->arena, views, view, stream_below(stop->whim, 2) ? DEPTH_WHOLE : DEPTH_RECENT);

	assert_int_equal(pictures.count > 0, views->draw != NULL);
	FOR_EACH (picture, pictures)
		check_picture(stop, *picture);
	if (views->compose)
		check_drafts(stop, view);
}

static void every_picture_is_worded_and_within_its_edges(void **state)
{
	(void)state;
	tour(1, visit);
	assert_true(pictures_seen > 0);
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

int main(void)
{
	const struct CMUnitTest tests[] = {
		UNIT(every_picture_is_worded_and_within_its_edges),
		UNIT(faults_are_found),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
