#include "proof/dice.h"

#include <glib.h>
#include <inttypes.h>
#include <string.h>

#define DIE_LETTERS "dDkKдДкК"
#define MINUS_SIGNS "-−–—"
#define PERCENTILE_SIDES 100

static const char *skip_spaces(const char *at)
{
	while (g_unichar_isspace(g_utf8_get_char(at)))
		at = g_utf8_next_char(at);
	return at;
}

/* Passes over one of these characters, and the spaces before it. */
static bool take_one_of(const char **at, const char *characters)
{
	const char *next = skip_spaces(*at);

	if (!*next || !g_utf8_strchr(characters, -1, g_utf8_get_char(next)))
		return false;
	*at = g_utf8_next_char(next);
	return true;
}

/* A number that is too large stays too large. */
static bool take_number(const char **at, int *number)
{
	const char *digit = skip_spaces(*at);

	if (!g_ascii_isdigit(*digit))
		return false;
	for (*number = 0; g_ascii_isdigit(*digit); digit++)
		*number = MIN(*number * 10 + (*digit - '0'), LARGEST_DICE_NUMBER + 1);
	*at = digit;
	return true;
}

static bool take_dice(const char **at, struct dice_term *term)
{
	const char *next = *at;
	int count = 1, sides = PERCENTILE_SIDES;

	take_number(&next, &count);
	if (!take_one_of(&next, DIE_LETTERS) ||
	    !(take_one_of(&next, "%") || take_number(&next, &sides)))
		return false;
	/* "d0" must not pass for a plain number. */
	*term = (struct dice_term){term->is_subtracted, count, MAX(sides, 1), count};
	*at = next;
	return true;
}

static void take_keeping(const char **at, struct dice_term *term)
{
	const char *next = skip_spaces(*at);
	bool keeps_lowest = !g_ascii_strncasecmp(next, "kl", 2);

	if ((!keeps_lowest && g_ascii_strncasecmp(next, "kh", 2)) ||
	    g_unichar_isalpha(g_utf8_get_char(next + 2)))
		return;
	*at = next + 2;
	term->keeps_lowest = keeps_lowest;
	term->kept = 1;
	take_number(at, &term->kept);
}

static bool take_term(const char **at, struct dice_term *term)
{
	if (!take_dice(at, term))
		return take_number(at, &term->count);
	take_keeping(at, term);
	return true;
}

bool starts_with_dice(const char *text)
{
	return take_dice(&text, &(struct dice_term){0});
}

static bool is_in_range(const struct dice_term *term)
{
	return term->sides ? term->sides >= 2 && term->sides <= LARGEST_DICE_NUMBER &&
				     term->kept >= 1 && term->kept <= term->count
			   : term->count <= LARGEST_DICE_NUMBER;
}

enum dice_reading dice_read(const char **text, struct dice *dice)
{
	int thrown = 0;

	*dice = (struct dice){0};
	for (const char *at = *text;; *text = at) {
		struct dice_term term = {dice->count && take_one_of(&at, MINUS_SIGNS)};

		if ((dice->count && !term.is_subtracted && !take_one_of(&at, "+")) ||
		    !take_term(&at, &term))
			return thrown ? DICE_READ : DICE_MALFORMED;
		thrown += term.sides ? term.count : 0;
		if (!is_in_range(&term) || thrown > MOST_DICE || dice->count == MOST_DICE_TERMS)
			return DICE_OUT_OF_RANGE;
		dice->terms[dice->count++] = term;
	}
}

const char *dice_write(struct arena *arena, const struct dice *dice)
{
	struct buffer text = {arena};

	for (const struct dice_term *term = dice->terms; term < dice->terms + dice->count; term++) {
		if (term > dice->terms)
			buffer_add(&text, term->is_subtracted ? "-" : "+");
		buffer_format(&text, "%d", term->count);
		if (term->sides)
			buffer_format(&text, "d%d", term->sides);
		if (term->sides && term->kept < term->count)
			buffer_format(&text, "k%c%d", term->keeps_lowest ? 'l' : 'h', term->kept);
	}
	return buffer_text(&text);
}

/* Of equal faces, the earlier are kept. */
static bool is_kept(const struct dice_term *term, const int *faces, int index)
{
	int better = 0;

	for (int i = 0; i < term->count; i++)
		better += faces[i] == faces[index]
				  ? i < index
				  : (faces[i] < faces[index]) == term->keeps_lowest;
	return better < term->kept;
}

static int64_t roll_term(const struct dice_term *term, struct stream *stream,
			 struct roll_result *result, struct buffer *working)
{
	int faces[MOST_DICE];
	int64_t sum = 0;

	if (!term->sides) {
		buffer_format(working, "%d", term->count);
		return term->count;
	}
	for (int i = 0; i < term->count; i++) {
		faces[i] = 1 + (int)stream_below(stream, term->sides);
		PUSH(working->arena, result->faces, faces[i]);
	}
	for (int i = 0; i < term->count; i++) {
		bool counts = is_kept(term, faces, i);

		buffer_add(working, i ? ", " : "[");
		buffer_format(working, counts ? "%d" : "(%d)", faces[i]);
		sum += counts ? faces[i] : 0;
	}
	buffer_add(working, "]");
	return sum;
}

struct roll_result dice_roll(struct arena *arena, const struct dice *dice, const struct seed *seed,
			     struct roll_identity identity)
{
	struct stream stream =
		chance_stream(&(struct chance){*seed, identity.phase_id},
			      text_format(arena, "roll %" PRId64 " %d %s %" PRId64,
					  identity.next_phase_id, identity.seat,
					  identity.is_secret ? "secret" : "open", identity.number));
	struct roll_result result = {0};
	struct buffer working = {arena};

	for (const struct dice_term *term = dice->terms; term < dice->terms + dice->count; term++) {
		if (term > dice->terms)
			buffer_add(&working, term->is_subtracted ? " − " : " + ");

		int64_t sum = roll_term(term, &stream, &result, &working);

		result.total += term->is_subtracted ? -sum : sum;
	}
	result.working = buffer_text(&working);
	return result;
}

json_t *roll_faces_json(const struct roll_result *result)
{
	json_t *faces = json_array();

	FOR_EACH (face, result->faces)
		json_array_append_new(faces, json_integer(*face));
	return faces;
}
