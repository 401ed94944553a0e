#include "render/picture/painting.h"

#include <pthread.h>

#include "render/picture/inks.h"
#include "render/picture/label.h"

#if defined(__has_include) && __has_include(<sanitizer/lsan_interface.h>)
#include <sanitizer/lsan_interface.h>
#pragma weak __lsan_disable
#pragma weak __lsan_enable
#define LEAK_CHECKER(verb) (__lsan_##verb ? __lsan_##verb() : (void)0)
#else
#define LEAK_CHECKER(verb) ((void)0)
#endif

/* In pixels. */
#define CURVE_TOLERANCE 0.2

static void use_ink(cairo_t *pen, enum ink ink)
{
	uint32_t rgb = ink_colours[ink].rgb;

	cairo_set_source_rgb(pen, (rgb >> 16) / 255.0, (rgb >> 8 & 0xff) / 255.0,
			     (rgb & 0xff) / 255.0);
}

static void use_font(cairo_t *pen, bool bold, double size)
{
	/* Cairo keeps a face's letters only while somebody holds the face. */
	static cairo_font_face_t *faces[2];
	cairo_font_options_t *options = cairo_font_options_create();

	if (!faces[bold])
		faces[bold] = cairo_toy_font_face_create("DejaVu Sans", CAIRO_FONT_SLANT_NORMAL,
							 bold ? CAIRO_FONT_WEIGHT_BOLD
							      : CAIRO_FONT_WEIGHT_NORMAL);
	cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
	cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
	cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
	cairo_set_font_options(pen, options);
	cairo_font_options_destroy(options);
	cairo_set_font_face(pen, faces[bold]);
	cairo_set_font_size(pen, size);
}

/* A text has its own pen, since one that cairo refuses would stop the pen for good. */
static void paint_text(cairo_surface_t *surface, const struct lettering *lettering,
		       struct label label)
{
	static pthread_mutex_t fonts = PTHREAD_MUTEX_INITIALIZER;
	cairo_t *pen = cairo_create(surface);
	cairo_text_extents_t extents;

	pthread_mutex_lock(&fonts);
	/* Fontconfig holds its tables by offsets, which LeakSanitizer cannot follow. */
	LEAK_CHECKER(disable);
	use_font(pen, lettering->bold, label.size);
	use_ink(pen, lettering->ink);
	cairo_text_extents(pen, label.text, &extents);
	cairo_translate(pen, label.at.x, label.at.y);
	if (lettering->room > 0 && extents.x_advance > lettering->room)
		cairo_scale(pen, lettering->room / extents.x_advance, 1);
	cairo_move_to(pen, -extents.x_advance * label_lead(lettering->alignment), 0);
	cairo_show_text(pen, label.text);
	cairo_destroy(pen);
	LEAK_CHECKER(enable);
	pthread_mutex_unlock(&fonts);
}

static void trace_box(cairo_t *pen, struct point one, struct point other, double radius)
{
	double r = corner_radius(one, other, radius);
	double left = fmin(one.x, other.x) + r, right = fmax(one.x, other.x) - r;
	double top = fmin(one.y, other.y) + r, bottom = fmax(one.y, other.y) - r;

	cairo_arc(pen, right, top, r, -M_PI_2, 0);
	cairo_arc(pen, right, bottom, r, 0, M_PI_2);
	cairo_arc(pen, left, bottom, r, M_PI_2, M_PI);
	cairo_arc(pen, left, top, r, M_PI, 3 * M_PI_2);
}

static void trace(cairo_t *pen, const struct shape *shape)
{
	const struct point *points = shape->points.items;

	cairo_new_path(pen);
	if (shape->kind == SHAPE_CIRCLE)
		cairo_arc(pen, points->x, points->y, shape->radius, 0, 2 * M_PI);
	else if (shape->kind == SHAPE_BOX)
		trace_box(pen, points[0], points[1], shape->radius);
	else
		FOR_EACH (point, shape->points)
			cairo_line_to(pen, point->x, point->y);
	if (shape->kind != SHAPE_LINE)
		cairo_close_path(pen);
}

static void paint_outline(cairo_t *pen, const struct shape *shape)
{
	struct paint paint = shape->paint;
	double dash = dash_length(paint);

	trace(pen, shape);
	if (paint.fill) {
		bool edge_is_covered = paint.stroke && !paint.dashed;

		use_ink(pen, paint.fill);
		cairo_set_antialias(pen,
				    edge_is_covered ? CAIRO_ANTIALIAS_NONE : CAIRO_ANTIALIAS_FAST);
		cairo_fill_preserve(pen);
	}
	if (paint.stroke) {
		use_ink(pen, paint.stroke);
		cairo_set_antialias(pen, CAIRO_ANTIALIAS_FAST);
		cairo_set_line_width(pen, stroke_width(paint));
		/* A round corner costs more, and on a thin line cannot be seen. */
		cairo_set_line_join(pen, stroke_width(paint) > 1 ? CAIRO_LINE_JOIN_ROUND
								 : CAIRO_LINE_JOIN_BEVEL);
		cairo_set_dash(pen, &dash, paint.dashed, 0);
		cairo_stroke(pen);
	}
}

cairo_surface_t *picture_paint(struct arena *arena, const struct picture *picture,
			       const struct reader *reader)
{
	cairo_surface_t *surface =
		cairo_image_surface_create(CAIRO_FORMAT_RGB24, (int)fmax(ceil(picture->width), 1),
					   (int)fmax(ceil(picture->height), 1));
	cairo_t *pen = cairo_create(surface);

	cairo_set_line_cap(pen, CAIRO_LINE_CAP_ROUND);
	cairo_set_tolerance(pen, CURVE_TOLERANCE);
	use_ink(pen, INK_PAPER);
	cairo_paint(pen);
	FOR_EACH (shape, picture->shapes) {
		if (shape->secrecy == SHOWN_WITHOUT_SECRETS)
			continue;
		if (shape->kind == SHAPE_TEXT && shape->lettering.ink)
			paint_text(surface, &shape->lettering, label_of(arena, shape, reader));
		else if (shape->points.count)
			paint_outline(pen, shape);
	}
	cairo_destroy(pen);
	cairo_surface_flush(surface);
	return surface;
}
