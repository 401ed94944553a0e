#include "games/lua/drawing.h"

#include <string.h>

#include "games/lua/view.h"

#define LONGEST_OPEN_KEY 200
#define LONGEST_SIDE 4000
#define MOST_PICTURES 8
#define MOST_SHAPES 10000
#define MARK_WIDTH 6
#define MOST_CLICKS 1000
#define USUAL_STROKE 2
#define TINT_PREFIX "pale "

static const char *const ink_names[INK_FIRST_TINT] = {
	[INK_NONE] = "none",       [INK_PAPER] = "paper",   [INK_PANEL] = "panel",
	[INK_SHADE] = "shade",     [INK_LINE] = "line",     [INK_MUTED] = "muted",
	[INK_TEXT] = "text",       [INK_ACCENT] = "accent", [INK_GOOD] = "good",
	[INK_WARNING] = "warning", [INK_DANGER] = "danger", [INK_WHITE] = "white",
	[INK_BLACK] = "black",     [INK_BLUE] = "blue",     [INK_ORANGE] = "orange",
	[INK_GREEN] = "green",     [INK_PINK] = "pink",     [INK_PURPLE] = "purple",
	[INK_TEAL] = "teal",       [INK_RED] = "red",       [INK_YELLOW] = "yellow",
	[INK_BROWN] = "brown",     [INK_GREY] = "grey",
};

static enum ink take_ink(struct results *results, enum ink usual)
{
	if (take_nothing(results))
		return usual;

	const char *name = take_text(results, "an ink");
	bool is_tint = text_starts(name, TINT_PREFIX);

	for (enum ink ink = is_tint ? INK_BLUE : INK_NONE; ink < INK_FIRST_TINT; ink++)
		if (text_equal(ink_names[ink], is_tint ? name + strlen(TINT_PREFIX) : name))
			return is_tint ? INK_TINT(ink) : ink;
	results_fail(results, "there is no ink called %s", name);
}

static double take_size(struct results *results, const char *what, double usual)
{
	double size = take_nothing(results) ? usual : take_number(results, what);

	if (size < 0 || size > LONGEST_SIDE)
		results_fail(results, "%s must be from 0 to %d", what, LONGEST_SIDE);
	return size;
}

/* These two leave the table on top. */
static struct paint paint_of(struct results *results, bool is_line)
{
	struct paint paint = {take_ink(at_field(results, "fill"), INK_NONE)};

	paint.stroke =
		take_ink(at_field(results, "stroke"), is_line || !paint.fill ? INK_TEXT : INK_NONE);
	paint.width = take_size(at_field(results, "width"), "a width", USUAL_STROKE);
	paint.dashed = take_flag(at_field(results, "dashed"));
	return paint;
}

static struct lettering lettering_of(struct results *results)
{
	struct lettering lettering = {take_ink(at_field(results, "ink"), INK_TEXT)};
	const char *align =
		take_nothing(at_field(results, "align")) ? "" : take_text(results, "align");

	lettering.alignment = text_equal(align, "left")    ? ALIGN_LEFT
			      : text_equal(align, "right") ? ALIGN_RIGHT
							   : ALIGN_CENTRE;
	lettering.size = take_size(at_field(results, "size"), "a size", SMALLEST_LETTERS);
	lettering.bold = take_flag(at_field(results, "bold"));
	lettering.room = take_size(at_field(results, "room"), "room", 0);
	return lettering;
}

static struct points take_points(struct results *results, size_t least)
{
	size_t length = results_length(results, "a list of points");
	struct points points = {0};

	if (length % 2 || length < 2 * least)
		results_fail(results, "this shape needs x and y for at least %zu points", least);
	for (size_t i = 1; i < length; i += 2) {
		double x = take_number(at_item(results, i), "x");

		PUSH(results->arena, points,
		     (struct point){x, take_number(at_item(results, i + 1), "y")});
	}
	results_pop(results);
	return points;
}

static void add_label(struct results *results, struct picture *picture, const char *kind)
{
	struct point at = take_points(at_item(results, 2), 1).items[0];
	struct lettering lettering = lettering_of(at_item(results, 3));

	results_pop(results);
	at_item(results, 4);
	if (text_equal(kind, "nick"))
		draw_nick(picture, at,
			  (seat_t)take_integer(results, "a seat", 1, MOST_SCRIPT_SEATS), lettering);
	else if (text_equal(kind, "words") && lua_istable(results->lua, -1))
		draw_words(picture, at, take_words(results), lettering);
	else
		draw_text(picture, at, take_text(results, "a text"), lettering);
}

/* A shape is a list of its kind, its points, its style and one more detail. */
static void add_shape(struct results *results, struct picture *picture)
{
	const char *kind = take_text(at_item(results, 1), "a shape");
	bool is_circle = text_equal(kind, "circle"), is_arrow = text_equal(kind, "arrow");

	if (text_equal(kind, "text") || text_equal(kind, "nick") || text_equal(kind, "words")) {
		add_label(results, picture, kind);
		return;
	}

	struct points points = take_points(at_item(results, 2), is_circle ? 1 : 2);
	struct paint paint = paint_of(at_item(results, 3), is_arrow || text_equal(kind, "line"));
	double rounding = take_size(at_field(results, "radius"), "a radius", 0);

	results_pop(results);
	if (is_circle)
		draw_circle(picture, points.items[0], take_size(at_item(results, 4), "a radius", 0),
			    paint);
	else if (is_arrow)
		draw_arrow(picture, points.items[0], points.items[1], paint);
	else if (text_equal(kind, "box"))
		draw_box(picture, points.items[0], points.items[1].x, points.items[1].y, rounding,
			 paint);
	else if (text_equal(kind, "line"))
		draw_line(picture, points, paint);
	else if (text_equal(kind, "spot"))
		draw_spot(picture, points, take_text(at_item(results, 4), "a spot's name"));
	else
		draw_polygon(picture, points, paint);
}

static void take_band(struct results *results, struct picture *picture)
{
	struct map_band *map = &picture->map;

	if (take_nothing(results))
		return;
	map->top = take_size(at_item(results, 1), "a map's top", 0);
	map->height = take_size(at_item(results, 2), "a map's height", 0);
	map->cell = take_size(at_item(results, 3), "a map's cell", 0);
	map->focus.x = take_number(at_item(results, 4), "x");
	map->focus.y = take_number(at_item(results, 5), "y");
	if (map->height < 1 || map->cell < 1 || map->top + map->height > picture->height)
		results_fail(results,
			     "a map must lie within its picture, and its cell be 1 or more");
	map->has_long_key = picture->height - map->top - map->height > LONGEST_OPEN_KEY;
	results_pop(results);
}

static struct picture *take_picture(struct results *results)
{
	const struct message *title = take_words(at_field(results, "title"));
	double width = take_size(at_field(results, "width"), "a picture's width", 0);
	double height = take_size(at_field(results, "height"), "a picture's height", 0);
	struct picture *picture = picture_new(results->arena, title, width, height);

	if (!title || width < 1 || height < 1)
		results_fail(results, "a picture needs a title, a width and a height");
	take_band(at_field(results, "band"), picture);
	if (width > PICTURE_WIDTH && !picture->map.height)
		results_fail(results, "only a picture with a map can be wider than %d",
			     PICTURE_WIDTH);
	if (results_length(at_field(results, "shapes"), "shapes") > MOST_SHAPES)
		results_fail(results, "a picture may have up to %d shapes", MOST_SHAPES);
	TAKE_EACH (results, "shapes") {
		add_shape(results, picture);
		results_pop(results);
	}
	results_pop(results);
	return picture;
}

static void take_pictures(struct results *results, void *into)
{
	struct pictures pictures = {0};
	size_t count = results_length(results, "pictures");

	if (!count || count > MOST_PICTURES)
		results_fail(results, "draw must return 1 to %d pictures", MOST_PICTURES);
	TAKE_EACH (results, "pictures")
		PUSH(results->arena, pictures, take_picture(results));
	*(struct pictures *)into = pictures;
}

static bool have_same_style(const struct shape *one, const struct shape *other)
{
	struct paint paint = one->paint, its_paint = other->paint;
	struct lettering letters = one->lettering, its_letters = other->lettering;

	return paint.fill == its_paint.fill && paint.stroke == its_paint.stroke &&
	       paint.width == its_paint.width && paint.dashed == its_paint.dashed &&
	       letters.ink == its_letters.ink && letters.size == its_letters.size &&
	       letters.alignment == its_letters.alignment && letters.bold == its_letters.bold &&
	       letters.room == its_letters.room;
}

static bool are_alike(struct arena *arena, const struct shape *one, const struct shape *other)
{
	if (one->kind != other->kind || one->radius != other->radius || one->seat != other->seat ||
	    one->points.count != other->points.count || !text_equal(one->name, other->name) ||
	    !have_same_style(one, other) || !one->words != !other->words)
		return false;
	for (size_t i = 0; i < one->points.count; i++)
		if (one->points.items[i].x != other->points.items[i].x ||
		    one->points.items[i].y != other->points.items[i].y)
			return false;
	return !one->words ||
	       text_equal(message_write(arena, one->words), message_write(arena, other->words));
}

static void add_shapes(struct picture *picture, const struct shape *shapes, size_t from, size_t to,
		       enum secrecy secrecy)
{
	for (size_t i = from; i < to; i++) {
		struct shape shape = shapes[i];

		shape.secrecy = shape.kind == SHAPE_SPOT ? ALWAYS_SHOWN : secrecy;
		if (shape.kind != SHAPE_SPOT || secrecy != SHOWN_WITHOUT_SECRETS)
			PUSH(picture->arena, picture->shapes, shape);
	}
}

/* A page shows the public's picture in place of the viewer's, until it is asked for secrets. */
static void cover_secrets(struct arena *arena, const struct script_view *view, struct picture *own)
{
	struct script_view public = {view->position, view->public_count, VIEWER_PUBLIC};
	struct pictures drawn = {0};

	if (!view_has_secrets(view))
		return;
	view_call(arena, &public,
		  (struct view_call){"draw", take_pictures, &drawn, .is_public = true});

	const struct shape *mine = own->shapes.items;
	const struct shape *open = drawn.count ? drawn.items[0]->shapes.items : NULL;
	size_t count = own->shapes.count, first = 0, my_end = count;
	size_t open_end = open ? drawn.items[0]->shapes.count : 0;

	while (first < my_end && first < open_end && are_alike(arena, &mine[first], &open[first]))
		first++;
	while (my_end > first && open_end > first &&
	       are_alike(arena, &mine[my_end - 1], &open[open_end - 1])) {
		my_end--;
		open_end--;
	}
	own->shapes.items = NULL;
	own->shapes.count = 0;
	add_shapes(own, mine, 0, first, ALWAYS_SHOWN);
	add_shapes(own, open, first, open_end, SHOWN_WITHOUT_SECRETS);
	add_shapes(own, mine, first, my_end, SHOWN_WITH_SECRETS);
	add_shapes(own, mine, my_end, count, ALWAYS_SHOWN);
}

struct pictures script_draw(struct arena *arena, const struct game_view *opaque, enum depth depth)
{
	const struct script_view *view = script_view_of(opaque);
	struct pictures pictures = {0};

	(void)depth;
	if (view_call(arena, view, (struct view_call){"draw", take_pictures, &pictures}))
		cover_secrets(arena, view, pictures.items[0]);
	return pictures;
}

struct clicked {
	struct draft *draft;
	bool needs_marks;
};

static void take_draft(struct results *results, void *into)
{
	struct clicked *clicked = into;
	struct draft draft = {0};
	struct pictures pictures;

	if (take_nothing(results))
		return;
	take_pictures(at_field(results, "pictures"), &pictures);
	draft.picture = pictures.count ? pictures.items[0] : NULL;
	clicked->needs_marks = take_flag(at_field(results, "needs_marks"));
	draft.prompt = take_words(at_field(results, "prompt"));
	draft.orders = take_texts(at_field(results, "orders"), "an order");
	at_field(results, "next");
	TAKE_EACH (results, "clicks") {
		struct click click = {take_text(at_field(results, "name"), "a click")};

		click.label = take_words(at_field(results, "label"));
		PUSH(results->arena, draft.next, click);
		results_pop(results);
	}
	*clicked->draft = draft;
}

static void mark_spots(struct picture *picture, struct strings names)
{
	for (size_t i = 0, count = picture->shapes.count; i < count; i++) {
		struct shape spot = picture->shapes.items[i];

		if (spot.kind == SHAPE_SPOT && strings_contain(names, spot.name))
			PUSH(picture->arena, picture->shapes,
			     (struct shape){SHAPE_POLYGON, spot.points,
					    .paint = {.stroke = INK_ACCENT, .width = MARK_WIDTH}});
	}
}

bool script_follow_clicks(struct arena *arena, const struct game_view *opaque,
			  struct strings clicks, struct draft *draft)
{
	const struct script_view *view = script_view_of(opaque);
	struct clicked clicked = {draft};

	*draft = (struct draft){0};
	if (clicks.count <= MOST_CLICKS)
		view_call(arena, view,
			  (struct view_call){"follow_clicks", take_draft, &clicked, &clicks});
	if (draft->picture)
		cover_secrets(arena, view, draft->picture);
	if (draft->picture && clicked.needs_marks)
		mark_spots(draft->picture, clicks);
	return draft->picture != NULL;
}
