#include "render/picture/label.h"

#include <glib.h>
#include <math.h>
#include <string.h>

#define SMALLEST_SHARE 0.8
/* These are in ems of DejaVu Sans, which few other fonts outgrow. */
#define HALF_CAPITAL 0.36
#define BOLD_WIDENING 1.13

static double letter_width(gunichar letter)
{
	static const struct {
		const char *letters;
		double width;
	} unusual[] = {
		{" .,:;'|·/ijlłIJ", 0.31}, {"!()[]-frt", 0.39}, {"csz?гзстэьćśźż", 0.54},
		{"wмыфю&+=<>×→−#", 0.83},  {"mжшщMМФЫ%", 0.94}, {"W@ЖШЩЮ…—", 1.06},
	};

	for (size_t i = 0; i < COUNT_OF(unusual); i++)
		if (g_utf8_strchr(unusual[i].letters, -1, letter))
			return unusual[i].width;
	return g_unichar_iswide(letter) ? 1 : g_unichar_isupper(letter) ? 0.72 : 0.63;
}

static double text_width(const char *text, bool bold)
{
	double width = 0;

	for (; *text; text = g_utf8_next_char(text))
		width += letter_width(g_utf8_get_char(text));
	return bold ? width * BOLD_WIDENING : width;
}

static const char *shape_words(struct arena *arena, const struct shape *shape,
			       const struct reader *reader)
{
	if (!shape->seat)
		return shape->words ? message_words(arena, shape->words, reader) : shape->name;
	if (reader && (size_t)shape->seat <= reader->nicks.count &&
	    *reader->nicks.items[shape->seat - 1])
		return reader->nicks.items[shape->seat - 1];
	return message_words(arena, seat_in_words(arena, shape->seat, reader), reader);
}

struct label label_of(struct arena *arena, const struct shape *shape, const struct reader *reader)
{
	const struct lettering *lettering = &shape->lettering;
	const char *words = shape_words(arena, shape, reader);
	const char *text = g_strdelimit(text_clean(arena, words, strlen(words)), "\n\t", ' ');
	double ems = text_width(text, lettering->bold);
	double size = fmax(lettering->size, SMALLEST_LETTERS);
	struct label label = {text, size, ems * size};

	if (lettering->room > 0 && label.width > lettering->room) {
		label.size =
			fmax(lettering->room / ems, fmax(size * SMALLEST_SHARE, SMALLEST_LETTERS));
		label.squeezed = label.size > lettering->room / ems;
		label.width = lettering->room;
	}
	label.at = shape->points.items[0];
	label.at.y += label.size * HALF_CAPITAL;
	return label;
}

double label_lead(enum alignment alignment)
{
	return alignment == ALIGN_LEFT ? 0 : alignment == ALIGN_RIGHT ? 1 : 0.5;
}
