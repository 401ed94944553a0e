#include "render/picture/cutting.h"

#include <math.h>

#define MARGIN 10
/* Of the row that numbers the parts. */
#define RULER_HEIGHT 56
/* In cells, so that each is whole in some part. */
#define OVERLAP 1.2

struct bounds {
	struct point low, high;
};

static struct bounds bounds_of(const struct shape *shape)
{
	struct bounds bounds = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
	double reach = shape->kind == SHAPE_CIRCLE ? shape->radius
		       : shape->kind == SHAPE_TEXT ? SMALLEST_LETTERS
						   : 0;

	FOR_EACH (point, shape->points)
		bounds = (struct bounds){{fmin(bounds.low.x, point->x - reach),
					  fmin(bounds.low.y, point->y - reach)},
					 {fmax(bounds.high.x, point->x + reach),
					  fmax(bounds.high.y, point->y + reach)}};
	return bounds;
}

static void copy_shape(struct picture *to, struct shape shape, double scale, struct point shift)
{
	shape.points = points_copy(to->arena, shape.points.items, shape.points.count);
	FOR_EACH (point, shape.points)
		*point = (struct point){point->x * scale + shift.x, point->y * scale + shift.y};
	shape.radius *= scale;
	shape.paint.width *= scale;
	PUSH(to->arena, to->shapes, shape);
}

static struct picture *band_of(struct arena *arena, const struct picture *picture, double top,
			       double bottom, double width)
{
	struct picture *band = picture_new(arena, NULL, width, bottom - top);

	FOR_EACH (shape, picture->shapes)
		if (shape->points.count && shape->points.items->y >= top &&
		    shape->points.items->y < bottom)
			copy_shape(band, *shape, 1,
				   (struct point){(width - picture->width) / 2, -top});
	return band;
}

struct bands picture_bands(struct arena *arena, const struct picture *picture)
{
	double top = picture->map.top, bottom = top + picture->map.height;

	if (bottom <= top)
		return (struct bands){.map = picture};

	struct picture *map = band_of(arena, picture, top, bottom, picture->width);

	map->title = picture->title;
	map->map = picture->map;
	map->map.top = 0;
	map->map.focus.y -= top;
	return (struct bands){top > 0 ? band_of(arena, picture, 0, top, PICTURE_WIDTH) : NULL, map,
			      bottom < picture->height ? band_of(arena, picture, bottom,
								 picture->height, PICTURE_WIDTH)
						       : NULL};
}

static int part_count(const struct picture *map)
{
	double overlap = fmin(OVERLAP * map->map.cell, PICTURE_WIDTH / 2.0);

	return (int)ceil((map->width - overlap) / (PICTURE_WIDTH - overlap));
}

static double left_of_part(const struct picture *map, int part)
{
	return round((map->width - PICTURE_WIDTH) * part / (part_count(map) - 1));
}

static bool is_in_column(const struct shape *shape, double left)
{
	struct bounds bounds = bounds_of(shape);

	return bounds.high.x > left && bounds.low.x < left + PICTURE_WIDTH;
}

/* It is only as tall as what it shows. */
static struct picture *part_of(struct arena *arena, const struct picture *map, int part)
{
	double left = left_of_part(map, part), top = map->height, bottom = 0;

	FOR_EACH (shape, map->shapes)
		if (is_in_column(shape, left)) {
			top = fmin(top, floor(bounds_of(shape).low.y - MARGIN));
			bottom = fmax(bottom, ceil(bounds_of(shape).high.y + MARGIN));
		}

	struct picture *column =
		picture_new(arena,
			    MESSAGE(arena, "mail.picture.part", ARG_NUMBER("number", part + 1),
				    ARG_NUMBER("count", part_count(map))),
			    PICTURE_WIDTH, fmax(bottom - top, 1));

	FOR_EACH (shape, map->shapes)
		if (is_in_column(shape, left))
			copy_shape(column, *shape, 1, (struct point){-left, -top});
	return column;
}

/* Shrinks it to fit, and then leaves out its labels, which could not be read. */
static void append_band(struct picture *to, const struct picture *band)
{
	if (!band)
		return;

	double scale = to->width / band->width;

	FOR_EACH (shape, band->shapes)
		if (scale >= 1 || shape->kind != SHAPE_TEXT)
			copy_shape(to, *shape, scale, (struct point){0, to->height});
	to->height += ceil(band->height * scale);
}

static void append_ruler(struct picture *to, const struct picture *map)
{
	double scale = to->width / map->width;

	for (int part = 0; part < part_count(map); part++) {
		double left = left_of_part(map, part) * scale + 2;
		double right = left + PICTURE_WIDTH * scale - 4,
		       y = to->height + 12 + part % 2 * 14;
		struct point middle = {(left + right) / 2, y};

		draw_line(to,
			  POINTS(to->arena, {left, y - 8}, {left, y}, {right, y}, {right, y - 8}),
			  (struct paint){.stroke = INK_ACCENT, .width = 2});
		draw_circle(to, middle, 14, (struct paint){INK_ACCENT});
		draw_text(to, middle, text_format(to->arena, "%d", part + 1),
			  (struct lettering){INK_PAPER, SMALLEST_LETTERS, .bold = true});
	}
	to->height += RULER_HEIGHT;
}

static struct picture *overview_of(struct arena *arena, struct bands bands)
{
	struct picture *overview = picture_new(
		arena, MESSAGE(arena, "mail.picture.whole", ARG_MESSAGE("title", bands.map->title)),
		PICTURE_WIDTH, 0);

	append_band(overview, bands.above);
	append_band(overview, bands.map);
	append_ruler(overview, bands.map);
	append_band(overview, bands.below);
	return overview;
}

struct pictures pictures_for_mail(struct arena *arena, struct pictures pictures)
{
	struct pictures mailed = {0};

	FOR_EACH (picture, pictures) {
		if ((*picture)->width <= PICTURE_WIDTH) {
			PUSH(arena, mailed, *picture);
			continue;
		}

		struct bands bands = picture_bands(arena, *picture);

		PUSH(arena, mailed, overview_of(arena, bands));
		for (int part = 0; part < part_count(bands.map); part++)
			PUSH(arena, mailed, part_of(arena, bands.map, part));
	}
	return mailed;
}
