#include "render/png.h"

#include <sodium.h>
#include <string.h>

#include "render/cache.h"
#include "render/inks.h"
#include "render/label.h"
#include "render/palette.h"
#include "render/png_file.h"
#include "render/stencil.h"

/* One ink through one stencil. */
struct dab {
	struct placing {
		int32_t x, y, ink;
	} placing;
	const struct outline *outline;
};

struct plan {
	struct arena *arena;
	int width, height;
	LIST_OF(struct dab) dabs;
};

static struct cache finished = {1 << 19, PTHREAD_MUTEX_INITIALIZER};

static int32_t steps(double length)
{
	return (int32_t)lround(length * STEPS);
}

static struct outline *outline_new(struct plan *plan, const struct outline *head)
{
	struct outline *outline = arena_alloc(plan->arena, outline_size(head));

	*outline = *head;
	return outline;
}

static void plan_text(struct plan *plan, const struct shape *shape, const struct reader *reader)
{
	const struct lettering *lettering = &shape->lettering;
	struct label label = label_of(plan->arena, shape, reader);
	size_t length = strlen(label.text);
	struct outline *outline = outline_new(
		plan, &(struct outline){SHAPE_TEXT, steps(label.size), .bold = lettering->bold,
					lettering->alignment, steps(lettering->room),
					(int32_t)(length / sizeof(int32_t) + 1)});
	struct placing placing = {(int32_t)lround(label.at.x), (int32_t)lround(label.at.y),
				  lettering->ink};

	memcpy(outline->tail, label.text, length + 1);
	PUSH(plan->arena, plan->dabs, (struct dab){placing, outline});
}

/* An outline starts from its first point's pixel, so that it is the same wherever it is placed. */
static void plan_outline(struct plan *plan, const struct shape *shape, enum ink ink, double stroke,
			 double dash)
{
	const struct point *first = shape->points.items;
	struct placing placing = {(int32_t)floor(first->x), (int32_t)floor(first->y), ink};
	struct outline *outline = outline_new(
		plan, &(struct outline){shape->kind, steps(shape->radius), steps(stroke),
					steps(dash), .count = 2 * (int32_t)shape->points.count});
	int32_t *number = outline->tail;

	FOR_EACH (point, shape->points) {
		*number++ = steps(point->x - placing.x);
		*number++ = steps(point->y - placing.y);
	}
	PUSH(plan->arena, plan->dabs, (struct dab){placing, outline});
}

static void plan_shape(struct plan *plan, const struct shape *shape, const struct reader *reader)
{
	struct paint paint = shape->paint;

	if (!shape->points.count)
		return;
	if (shape->kind == SHAPE_TEXT && shape->lettering.ink)
		plan_text(plan, shape, reader);
	if (paint.fill)
		plan_outline(plan, shape, paint.fill, 0, 0);
	if (paint.stroke)
		plan_outline(plan, shape, paint.stroke, stroke_width(paint),
			     paint.dashed ? dash_length(paint) : 0);
}

/* A collision would show one reader another's picture, so the hash is a cryptographic one. */
static void hash_plan(const struct plan *plan, uint8_t hash[crypto_generichash_BYTES])
{
	const int size[] = {plan->width, plan->height};
	crypto_generichash_state state;

	crypto_generichash_init(&state, NULL, 0, crypto_generichash_BYTES);
	crypto_generichash_update(&state, (const uint8_t *)size, sizeof size);
	FOR_EACH (dab, plan->dabs) {
		crypto_generichash_update(&state, (const uint8_t *)&dab->placing,
					  sizeof dab->placing);
		crypto_generichash_update(&state, (const uint8_t *)dab->outline,
					  outline_size(dab->outline));
	}
	crypto_generichash_final(&state, hash, crypto_generichash_BYTES);
}

static void paint_dab(const struct dab *dab, struct canvas canvas)
{
	const struct palette *palette = palette_get();
	struct placing at = dab->placing;
	GBytes *stencil = stencil_of(dab->outline);
	size_t size;
	const struct run *runs = g_bytes_get_data(stencil, &size);

	for (size_t i = 0; i < size / sizeof *runs; i++) {
		struct run run = runs[i];
		int y = at.y + run.y, from = MAX(at.x + run.x, 0);
		int to = MIN(at.x + run.x + run.length, canvas.width);

		if (y < 0 || y >= canvas.height || from >= to)
			continue;

		uint8_t *row = canvas_row(canvas, y);

		if (run.cover == FULL_COVER)
			memset(row + from, at.ink, to - from);
		else
			for (int x = from; x < to; x++)
				row[x] = palette->blends[at.ink][run.cover][row[x]];
	}
	g_bytes_unref(stencil);
}

static GBytes *paint(const struct plan *plan)
{
	struct canvas canvas = canvas_new(plan->width, plan->height, INK_PAPER);

	FOR_EACH (dab, plan->dabs)
		paint_dab(dab, canvas);
	return canvas_finish(canvas);
}

struct png picture_png(struct arena *arena, const struct picture *picture,
		       const struct reader *reader)
{
	struct plan plan = {arena_new(), (int)fmax(ceil(picture->width), 1),
			    (int)fmax(ceil(picture->height), 1)};
	uint8_t hash[crypto_generichash_BYTES];

	FOR_EACH (shape, picture->shapes)
		plan_shape(&plan, shape, reader);
	hash_plan(&plan, hash);

	GBytes *file = cache_find(&finished, hash, sizeof hash);

	if (!file) {
		file = paint(&plan);
		cache_keep(&finished, hash, sizeof hash, file);
	}
	arena_free(plan.arena);
	arena_adopt(arena, file, (void (*)(void *))g_bytes_unref);
	return (struct png){g_bytes_get_data(file, NULL), g_bytes_get_size(file)};
}
