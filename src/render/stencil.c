#include "render/stencil.h"

#include <pthread.h>

#include "render/cache.h"
#include "render/cairo_calls.h"
#include "render/inks.h"
#include "render/label.h"
#include "render/palette.h"

#if defined(__has_include) && __has_include(<sanitizer/lsan_interface.h>)
#include <sanitizer/lsan_interface.h>
#pragma weak __lsan_disable
#pragma weak __lsan_enable
#define LEAK_CHECKER(verb) (__lsan_##verb ? __lsan_##verb() : (void)0)
#else
#define LEAK_CHECKER(verb) ((void)0)
#endif

/* Pixels from an outline's origin. No picture is so large. */
#define REACH 4096
/* Letters are traced at one size and scaled, since each size would cost a search and a cache. */
#define TRACED_SIZE 64

static struct cache stencils = {4 << 20, PTHREAD_MUTEX_INITIALIZER};
static cairo_scaled_font_t *fonts[2];

static void load_fonts(void)
{
	cairo_font_options_t *options = cairo.font_options_create();
	cairo_matrix_t size, identity;

	cairo.font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
	cairo.font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
	cairo.matrix_init_scale(&size, TRACED_SIZE, TRACED_SIZE);
	cairo.matrix_init_identity(&identity);
	/* Fontconfig holds its tables by offsets, which LeakSanitizer cannot follow. */
	LEAK_CHECKER(disable);
	for (int bold = 0; bold < 2; bold++) {
		cairo_font_face_t *face = cairo.toy_font_face_create(
			"DejaVu Sans", CAIRO_FONT_SLANT_NORMAL,
			bold ? CAIRO_FONT_WEIGHT_BOLD : CAIRO_FONT_WEIGHT_NORMAL);

		fonts[bold] = cairo.scaled_font_create(face, &size, &identity, options);
		cairo.font_face_destroy(face);
	}
	LEAK_CHECKER(enable);
	cairo.font_options_destroy(options);
}

static double pixels(int32_t steps)
{
	return (double)steps / STEPS;
}

static void trace_text(cairo_t *pen, const struct outline *outline)
{
	static pthread_once_t loaded = PTHREAD_ONCE_INIT;
	double scale = pixels(outline->radius) / TRACED_SIZE, width, baseline;

	pthread_once(&loaded, load_fonts);
	cairo.set_scaled_font(pen, fonts[outline->bold]);
	cairo.move_to(pen, 0, 0);
	cairo.text_path(pen, (const char *)outline->tail);
	cairo.get_current_point(pen, &width, &baseline);

	cairo_path_t *letters = cairo.copy_path(pen);
	bool too_wide = outline->room && width * scale > pixels(outline->room);

	cairo.new_path(pen);
	cairo.scale(pen, too_wide ? pixels(outline->room) / width : scale, scale);
	cairo.translate(pen, -width * label_lead((enum alignment)outline->alignment), 0);
	cairo.append_path(pen, letters);
	cairo.identity_matrix(pen);
	cairo.path_destroy(letters);
}

static struct point point_of(const struct outline *outline, size_t index)
{
	return (struct point){pixels(outline->tail[2 * index]),
			      pixels(outline->tail[2 * index + 1])};
}

static void trace_box(cairo_t *pen, struct point one, struct point other, double radius)
{
	double r = corner_radius(one, other, radius);
	double left = fmin(one.x, other.x) + r, right = fmax(one.x, other.x) - r;
	double top = fmin(one.y, other.y) + r, bottom = fmax(one.y, other.y) - r;

	cairo.arc(pen, right, top, r, -M_PI_2, 0);
	cairo.arc(pen, right, bottom, r, 0, M_PI_2);
	cairo.arc(pen, left, bottom, r, M_PI_2, M_PI);
	cairo.arc(pen, left, top, r, M_PI, 3 * M_PI_2);
}

static void trace(cairo_t *pen, const struct outline *outline)
{
	if (outline->kind == SHAPE_TEXT) {
		trace_text(pen, outline);
	} else if (outline->kind == SHAPE_CIRCLE) {
		struct point centre = point_of(outline, 0);

		cairo.arc(pen, centre.x, centre.y, pixels(outline->radius), 0, 2 * M_PI);
	} else if (outline->kind == SHAPE_BOX) {
		trace_box(pen, point_of(outline, 0), point_of(outline, 1), pixels(outline->radius));
	} else {
		for (int i = 0; i < outline->count / 2; i++)
			cairo.line_to(pen, point_of(outline, i).x, point_of(outline, i).y);
	}
	if (outline->kind != SHAPE_LINE)
		cairo.close_path(pen);
}

/* Makes a surface of the path's own size, with the origin at its device offset. */
static cairo_surface_t *mask_round(cairo_t *pen, const struct outline *outline)
{
	double left, top, right, bottom, margin = pixels(outline->stroke) / 2;

	cairo.path_extents(pen, &left, &top, &right, &bottom);
	left = fmax(floor(left - margin), -REACH);
	top = fmax(floor(top - margin), -REACH);

	cairo_surface_t *mask = cairo.image_surface_create(
		CAIRO_FORMAT_A8, (int)(fmin(ceil(right + margin), REACH) - left),
		(int)(fmin(ceil(bottom + margin), REACH) - top));

	cairo.surface_set_device_offset(mask, -left, -top);
	return mask;
}

static void paint_mask(cairo_surface_t *mask, const cairo_path_t *path,
		       const struct outline *outline)
{
	cairo_t *pen = cairo.create(mask);
	double dash = pixels(outline->dash);

	cairo.append_path(pen, path);
	cairo.set_line_width(pen, pixels(outline->stroke));
	cairo.set_line_cap(pen, CAIRO_LINE_CAP_ROUND);
	cairo.set_line_join(pen, CAIRO_LINE_JOIN_ROUND);
	cairo.set_dash(pen, &dash, outline->dash > 0, 0);
	if (outline->stroke)
		cairo.stroke(pen);
	else
		cairo.fill(pen);
	cairo.destroy(pen);
	cairo.surface_flush(mask);
}

static int cover_of(uint8_t alpha)
{
	return (alpha * FULL_COVER + 128) >> 8;
}

static GBytes *runs_of(cairo_surface_t *mask)
{
	const uint8_t *row = cairo.image_surface_get_data(mask);
	int width = cairo.image_surface_get_width(mask);
	int height = row ? cairo.image_surface_get_height(mask) : 0;
	GArray *runs = g_array_new(false, false, sizeof(struct run));
	double left, top;

	cairo.surface_get_device_offset(mask, &left, &top);
	for (int y = 0; y < height; y++, row += cairo.image_surface_get_stride(mask))
		for (int x = 0, end; x < width; x = end) {
			int cover = cover_of(row[x]);

			for (end = x + 1; end < width && cover_of(row[end]) == cover;)
				end++;

			struct run run = {(int16_t)(x - left), (int16_t)(y - top),
					  (uint16_t)(end - x), (uint16_t)cover};

			if (cover)
				g_array_append_val(runs, run);
		}

	GBytes *stencil = g_bytes_new(runs->data, runs->len * sizeof(struct run));

	g_array_unref(runs);
	return stencil;
}

static GBytes *cut(const struct outline *outline)
{
	/* On a surface with edges, cairo would drop the letters that lie beyond them. */
	cairo_surface_t *nothing = cairo.recording_surface_create(CAIRO_CONTENT_ALPHA, NULL);
	cairo_t *tracer = cairo.create(nothing);

	trace(tracer, outline);

	cairo_surface_t *mask = mask_round(tracer, outline);
	cairo_path_t *path = cairo.copy_path(tracer);

	paint_mask(mask, path, outline);

	GBytes *stencil = runs_of(mask);

	cairo.path_destroy(path);
	cairo.surface_destroy(mask);
	cairo.destroy(tracer);
	cairo.surface_destroy(nothing);
	return stencil;
}

GBytes *stencil_of(const struct outline *outline)
{
	GBytes *stencil = cache_find(&stencils, outline, outline_size(outline));

	if (!stencil) {
		stencil = cairo_calls_load() ? cut(outline) : g_bytes_new(NULL, 0);
		cache_keep(&stencils, outline, outline_size(outline), stencil);
	}
	return stencil;
}
