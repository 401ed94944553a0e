/* The two back ends of a picture. */
#include <png.h>
#include <pthread.h>

#include "base/assets.h"
#include "render/picture/cache.h"
#include "render/picture/inks.h"
#include "render/picture/png.h"
#include "render/picture/svg.h"
#include "unit.h"

#define HOSTILE "</text><script>\"&\001"

static const struct lettering black = {INK_BLACK, 30};

static struct picture *blank(struct arena *arena)
{
	return picture_new(arena, MESSAGE(arena, "seat.unnamed", ARG_NUMBER("seat", 7)), 200, 100);
}

static struct reader reader_with(struct arena *arena, const char *nick)
{
	struct reader reader = {0};

	PUSH(arena, reader.nicks, nick);
	return reader;
}

static void text_is_never_markup(void **state)
{
	struct arena *arena = *state;
	struct picture *picture = blank(arena);
	struct reader reader = reader_with(arena, HOSTILE);
	struct offered_spot offer = {"\"><b", HOSTILE, "?a=1&b=\"><b"};

	picture->title = MESSAGE(arena, "you.player", ARG_SEAT("seat", 1));
	draw_nick(picture, (struct point){100, 50}, 1, black);
	draw_spot(picture, POINTS(arena, {0, 0}, {9, 0}, {9, 9}), offer.name);

	const char *forms[] = {
		svg_document(arena, picture, &reader),
		svg_inline(arena, picture, &reader, (struct offered_spots){&offer, 1}),
	};

	for (size_t i = 0; i < COUNT_OF(forms); i++) {
		assert_contains(forms[i], ">&lt;/text&gt;&lt;script&gt;&quot;&amp;</text>");
		assert_null(strstr(forms[i], "<script"));
		assert_null(strstr(forms[i], "<b"));
		assert_null(strchr(forms[i], '\001'));
	}
}

static void only_offered_spots_are_links(void **state)
{
	struct arena *arena = *state;
	struct picture *picture = blank(arena);
	struct offered_spot offers[] = {{"b", "Bee", "?click=b"}, {"nowhere", NULL, "?no"}};

	draw_circle(picture, (struct point){5, -0.26}, 3, (struct paint){INK_RED, INK_TEXT});
	draw_spot(picture, POINTS(arena, {0, 0}, {9, 0}, {9, 9}), "a");
	draw_spot(picture, POINTS(arena, {1, 1}, {2, 2}, {1, 2}), "b");

	const char *page = svg_inline(arena, picture, NULL, (struct offered_spots){offers, 2});

	assert_contains(page, "<title>seat 7</title>");
	assert_contains(page, "cx=\"5\" cy=\"-0.3\" r=\"3\" class=\"fill-red stroke-text\"");
	assert_contains(page, "\n<polygon points=\"0,0 9,0 9,9\" class=\"spot\" data-spot=\"a\"/>");
	assert_contains(page,
			"<a href=\"?click=b\" aria-label=\"Bee\"><polygon points=\"1,1 2,2 1,2\""
			" class=\"spot offered\" data-spot=\"b\"/></a>");
	assert_null(strstr(page, "?no"));
	assert_null(strstr(page, "style"));
	assert_null(strstr(svg_document(arena, picture, NULL), "class="));
}

static void the_stylesheet_has_every_ink(void **state)
{
	const char *css = asset_find("templates/web/static/picture.css")->bytes;

	for (enum ink ink = INK_PAPER; ink < INK_COUNT; ink++) {
		const char *name = ink_colours[ink].name;

		assert_contains(css, text_format(*state, "\n\t--ink-%s: #%06x;", name,
						 ink_colours[ink].rgb));
		assert_contains(css,
				text_format(*state, ".fill-%s { fill: var(--ink-%s)", name, name));
		assert_contains(
			css, text_format(*state, ".stroke-%s { stroke: var(--ink-%s)", name, name));
	}
}

static const uint8_t *decoded(struct arena *arena, struct png png)
{
	png_image image = {.version = PNG_IMAGE_VERSION};

	assert_true(png_image_begin_read_from_memory(&image, png.bytes, png.size));
	assert_int_equal(image.width, 200);
	assert_int_equal(image.height, 100);
	image.format = PNG_FORMAT_RGB;

	uint8_t *pixels = arena_alloc(arena, (size_t)200 * 100 * 3);

	assert_true(png_image_finish_read(&image, NULL, pixels, 0, NULL));
	return pixels;
}

static uint32_t colour_at(const uint8_t *pixels, size_t x, size_t y)
{
	const uint8_t *pixel = pixels + 3 * (y * 200 + x);

	return pixel[0] << 16 | pixel[1] << 8 | pixel[2];
}

static void shapes_have_their_inks(void **state)
{
	struct arena *arena = *state;
	struct picture *picture = blank(arena);

	for (enum ink ink = INK_PAPER; ink < INK_COUNT; ink++)
		draw_box(picture, (struct point){ink * 6, 0}, 6, 10, 0, (struct paint){ink});
	draw_circle(picture, (struct point){0, 100}, 40, (struct paint){INK_RED, INK_BLUE, 6});
	draw_line(picture, POINTS(arena, {100, 50}, {300, 50}), (struct paint){0, INK_GREEN, 4});
	draw_box(picture, (struct point){100.5, 70}, 20, 20, 0, (struct paint){INK_TEXT});
	draw_spot(picture, POINTS(arena, {0, 0}, {200, 0}, {100, 100}), "unseen");

	const uint8_t *pixels = decoded(arena, picture_png(arena, picture, NULL));

	for (size_t ink = INK_PAPER; ink < INK_COUNT; ink++)
		assert_int_equal(colour_at(pixels, ink * 6 + 3, 5), ink_colours[ink].rgb);
	assert_int_equal(colour_at(pixels, 0, 99), ink_colours[INK_RED].rgb);
	assert_int_equal(colour_at(pixels, 40, 99), ink_colours[INK_BLUE].rgb);
	assert_int_equal(colour_at(pixels, 199, 50), ink_colours[INK_GREEN].rgb);
	/* What runs off one side does not come back at the other. */
	assert_int_equal(colour_at(pixels, 0, 51), ink_colours[INK_PAPER].rgb);
	assert_int_equal(colour_at(pixels, 199, 90), ink_colours[INK_PAPER].rgb);
	/* Half a pixel is half way between the inks. */
	assert_in_range(colour_at(pixels, 100, 80) >> 16, 0x80, 0x9a);
}

static struct png png_of_nick(struct arena *arena, const char *nick, struct lettering lettering)
{
	struct picture *picture = blank(arena);
	struct reader reader = reader_with(arena, nick);

	draw_nick(picture, (struct point){100, 50}, 1, lettering);
	return picture_png(arena, picture, &reader);
}

static bool same(struct png one, struct png other)
{
	return one.size == other.size && memcmp(one.bytes, other.bytes, one.size) == 0;
}

static void long_text_is_squeezed(void **state)
{
	struct arena *arena = *state;
	struct lettering narrow = {INK_BLACK, 30, ALIGN_LEFT, .room = 60};
	const uint8_t *pixels = decoded(arena, png_of_nick(arena, "WWWWWW", narrow));
	struct picture *picture = blank(arena);
	size_t first = 200, last = 0;

	for (size_t x = 0; x < 200; x++)
		if (colour_at(pixels, x, 44) != ink_colours[INK_PAPER].rgb) {
			first = MIN(first, x);
			last = x;
		}
	assert_in_range(first, 100, 104);
	assert_in_range(last, 155, 160);
	draw_text(picture, (struct point){100, 50}, "W", narrow);
	assert_null(strstr(svg_document(arena, picture, NULL), "textLength"));
	draw_text(picture, (struct point){100, 50}, "WWWWWW", narrow);
	assert_contains(svg_document(arena, picture, NULL), "textLength=\"60\"");
}

/* A letter that the font lacked would be drawn as the same box as any other. */
static void each_reader_gets_their_own_letters(void **state)
{
	static const char *const nicks[] = {"", "ж", "я", "ł", "ą", "a"};

	for (size_t i = 0; i < COUNT_OF(nicks); i++)
		for (size_t j = 0; j < COUNT_OF(nicks); j++)
			assert_int_equal(same(png_of_nick(*state, nicks[i], black),
					      png_of_nick(*state, nicks[j], black)),
					 i == j);
}

static void an_odd_text_does_not_end_the_picture(void **state)
{
	struct picture *picture = blank(*state);

	draw_text(picture, (struct point){20, 20}, "\uffff", black);
	draw_text(picture, (struct point){20, 20}, "a", (struct lettering){INK_BLACK, 0});
	draw_box(picture, (struct point){100, 50}, 20, 20, 0, (struct paint){INK_RED});
	assert_int_equal(colour_at(decoded(*state, picture_png(*state, picture, NULL)), 110, 60),
			 ink_colours[INK_RED].rgb);
}

#define NAMES 60

struct painter {
	pthread_t thread;
	struct arena *arena;
	struct png results[NAMES];
};

static void *paint_names(void *context)
{
	struct painter *painter = context;

	for (int i = 0; i < NAMES; i++)
		painter->results[i] = png_of_nick(painter->arena,
						  text_format(painter->arena, "name %d", i), black);
	return NULL;
}

static void threads_draw_alike(void **state)
{
	struct painter painters[3];

	for (size_t i = 0; i < COUNT_OF(painters); i++) {
		painters[i].arena = arena_adopt(*state, arena_new(), (void (*)(void *))arena_free);
		assert_int_equal(
			pthread_create(&painters[i].thread, NULL, paint_names, &painters[i]), 0);
	}
	for (size_t i = 0; i < COUNT_OF(painters); i++)
		pthread_join(painters[i].thread, NULL);
	for (size_t i = 1; i < COUNT_OF(painters); i++)
		for (int name = 0; name < NAMES; name++)
			assert_true(same(painters[0].results[name], painters[i].results[name]));
}

static bool is_cached(struct cache *cache, int key)
{
	GBytes *found = cache_find(cache, &key, sizeof key);

	g_bytes_unref(found);
	return found != NULL;
}

static void the_cache_keeps_what_is_used_within_its_budget(void **state)
{
	static struct cache cache = {10000, PTHREAD_MUTEX_INITIALIZER};
	GBytes *value = g_bytes_new(arena_alloc(*state, 1000), 1000);

	for (int key = 0; key < 100; key++) {
		cache_keep(&cache, &key, sizeof key, value);
		assert_true(is_cached(&cache, 0));
	}
	assert_true(is_cached(&cache, 99));
	for (int key = 1; key < 90; key++)
		assert_false(is_cached(&cache, key));
	g_bytes_unref(value);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		UNIT(threads_draw_alike),
		UNIT(text_is_never_markup),
		UNIT(only_offered_spots_are_links),
		UNIT(the_stylesheet_has_every_ink),
		UNIT(shapes_have_their_inks),
		UNIT(long_text_is_squeezed),
		UNIT(an_odd_text_does_not_end_the_picture),
		UNIT(each_reader_gets_their_own_letters),
		UNIT(the_cache_keeps_what_is_used_within_its_budget),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
