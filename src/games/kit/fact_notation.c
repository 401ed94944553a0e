#include "games/kit/fact_notation.h"

#include <string.h>

static void advance(const char **text, size_t length)
{
	*text += length + ((*text)[length] == ' ');
}

bool fact_take_word(const char **text, const char *word)
{
	size_t length = strlen(word);

	if (length && (!text_starts(*text, word) || ((*text)[length] && (*text)[length] != ' ')))
		return false;
	advance(text, length);
	return true;
}

const char *fact_take_any_word(struct arena *arena, const char **text)
{
	size_t length = strcspn(*text, " ");
	const char *word = (*text)[length] ? text_slice(arena, *text, length) : *text;

	advance(text, length);
	return word;
}

const char *fact_take_rest(const char **text)
{
	const char *rest = *text;

	*text = "";
	return rest;
}

void fact_put(const struct fact_cursor *cursor, const char *words)
{
	if (!words || !*words)
		return;
	if (cursor->text->length)
		buffer_add(cursor->text, " ");
	buffer_add(cursor->text, words);
}

void fact_put_number(const struct fact_cursor *cursor, int number)
{
	fact_put(cursor, number >= 0 && number <= 9 ? (char[]){(char)('0' + number), '\0'}
						    : text_format(cursor->arena, "%d", number));
}

void fact_end(const struct fact_cursor *cursor, const char *key)
{
	facts_add(cursor->arena, cursor->facts, key, cursor->text->bytes);
	*cursor->text = (struct buffer){cursor->arena};
}

int fact_last_seat(const struct fact_cursor *cursor)
{
	return cursor->seats;
}

int fact_last(const struct fact_cursor *cursor)
{
	return cursor->notation->last ? cursor->notation->last(cursor) : cursor->notation->max;
}

int fact_number(const struct fact_cursor *cursor)
{
	return cursor->size == 1 ? *(uint8_t *)cursor->field : *(int *)cursor->field;
}

void fact_set_number(const struct fact_cursor *cursor, int number)
{
	if (cursor->size == 1)
		*(uint8_t *)cursor->field = (uint8_t)number;
	else
		*(int *)cursor->field = number;
}

static const char *word_for(const struct fact_notation *notation, int number)
{
	return *(const char *const *)((const char *)notation->words +
				      number * notation->word_stride);
}

static bool take_number(struct fact_cursor *cursor, int *number)
{
	const struct fact_notation *notation = cursor->notation;
	int last = fact_last(cursor);
	int64_t wide;

	if (notation->words) {
		for (*number = notation->min; *number <= last; ++*number)
			if (fact_take_word(&cursor->value, word_for(notation, *number)))
				return true;
		return false;
	}

	const char *word = fact_take_any_word(cursor->arena, &cursor->value);

	if (!text_number(word, notation->min, last, &wide))
		return false;
	*number = (int)wide;
	return !notation->plain || !word[1] || *word > '0';
}

bool fact_read_field(struct fact_cursor *cursor)
{
	const struct fact_notation *notation = cursor->notation;
	bool is_zero = notation->zero && fact_take_word(&cursor->value, notation->zero);
	int number = 0;

	if (notation->read)
		return is_zero || notation->read(cursor);
	if (!is_zero && !take_number(cursor, &number))
		return false;
	fact_set_number(cursor, number);
	return true;
}

void fact_write_field(const struct fact_cursor *cursor)
{
	const struct fact_notation *notation = cursor->notation;
	size_t before = cursor->text->length;

	if (notation->write)
		notation->write(cursor);
	else if (notation->words)
		fact_put(cursor, word_for(notation, fact_number(cursor)));
	else if (fact_number(cursor) || !notation->zero)
		fact_put_number(cursor, fact_number(cursor));
	if (cursor->text->length == before)
		fact_put(cursor, notation->zero);
}

bool fact_take(const struct fact_cursor *cursor, const char **text,
	       const struct fact_notation *notation, int *number)
{
	struct fact_cursor inner = *cursor;

	inner.notation = notation;
	inner.field = number;
	inner.size = sizeof *number;
	inner.value = *text;
	if (!fact_read_field(&inner))
		return false;
	*text = inner.value;
	return true;
}

bool fact_read_set(struct fact_cursor *cursor)
{
	set_t *set = cursor->field;
	int member;

	do {
		if (!take_number(cursor, &member))
			return false;
		*set |= ONLY(member);
	} while (*cursor->value);
	return !cursor->notation->among || !(*set & ~cursor->notation->among(cursor));
}

void fact_write_set(const struct fact_cursor *cursor)
{
	for (set_t rest = *(set_t *)cursor->field; rest; rest &= rest - 1)
		fact_put_number(cursor, __builtin_ctz(rest));
}

bool fact_read_text(struct fact_cursor *cursor)
{
	*(const char **)cursor->field = *cursor->value ? fact_take_rest(&cursor->value) : NULL;
	return true;
}

void fact_write_text(const struct fact_cursor *cursor)
{
	fact_put(cursor, *(const char **)cursor->field);
}

bool fact_skip(struct fact_cursor *cursor)
{
	cursor->value = "";
	return true;
}
