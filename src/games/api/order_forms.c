#include "games/api/order_forms.h"

#include <glib.h>
#include <stdlib.h>
#include <string.h>

/* The items of both sorted lists start with their text. */
static int by_text(const void *one, const void *other)
{
	return strcmp(*(const char *const *)one, *(const char *const *)other);
}

static size_t count_before(const void *items, size_t count, size_t size, const char *text)
{
	size_t low = 0;

	while (low < count) {
		size_t middle = low + (count - low) / 2;

		if (by_text((const char *)items + middle * size, (const void *)&text) < 0)
			low = middle + 1;
		else
			count = middle;
	}
	return low;
}

void order_forms_index(struct arena *arena, struct order_forms *forms)
{
	g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);

	if (!forms->phrases.count)
		return;
	qsort(forms->phrases.items, forms->phrases.count, sizeof *forms->phrases.items, by_text);
	FOR_EACH (phrase, forms->phrases) {
		for (const char *at = phrase->text; *at; at += *at == ' ') {
			char *word = text_slice(arena, at, strcspn(at, " "));

			at += strlen(word);
			if (g_hash_table_add(seen, word))
				PUSH(arena, forms->words, word);
		}
	}
	if (forms->words.count)
		qsort((void *)forms->words.items, forms->words.count, sizeof *forms->words.items,
		      by_text);
}

struct form_phrases order_forms_phrases(const struct order_forms *forms, const char *text,
					bool *goes_on)
{
	struct form_phrases all = forms->phrases;
	size_t first = count_before(all.items, all.count, sizeof *all.items, text), end = first;

	while (end < all.count && text_equal(all.items[end].text, text))
		end++;
	*goes_on = end < all.count && text_starts(all.items[end].text, text) &&
		   all.items[end].text[strlen(text)] == ' ';
	return (struct form_phrases){end > first ? all.items + first : NULL, end - first};
}

static size_t words_before(const struct order_forms *forms, const char *word)
{
	return count_before((const void *)forms->words.items, forms->words.count,
			    sizeof *forms->words.items, word);
}

bool order_forms_have_word(const struct order_forms *forms, const char *word)
{
	size_t index = words_before(forms, word);

	return index < forms->words.count && text_equal(forms->words.items[index], word);
}

struct strings order_forms_words_like(const struct order_forms *forms, const char *word)
{
	g_autofree char *letter = g_utf8_substring(word, 0, 1);
	struct strings rest = strings_from(forms->words, words_before(forms, letter));
	size_t count = 0;

	while (count < rest.count && text_starts(rest.items[count], letter))
		count++;
	return (struct strings){rest.items, count};
}

/* Returns NULL if the words are no order of this form. */
static const char *marked_as(struct arena *arena, const struct order_form *form,
			     struct strings words)
{
	struct strings marked = {0};

	FOR_EACH (part, form->parts) {
		if (part->word && part->is_optional)
			continue;

		const char *word = marked.count < words.count ? words.items[marked.count] : NULL;

		if (!word || (part->word && !text_equal(part->word, word)) ||
		    (part->set <= SET_OF_SEATS && word[strspn(word, "-0123456789")]))
			return NULL;
		PUSH(arena, marked,
		     part->set == SET_OF_SEATS ? text_format(arena, "@%s", word) : word);
	}
	return marked.count == words.count ? strings_join(arena, marked, " ") : NULL;
}

const char *order_forms_mark_seats(struct arena *arena, const struct order_forms *forms,
				   const char *orders)
{
	/* What follows a colon is a player's own text. */
	size_t length = strcspn(orders, ":");
	struct strings each = text_split(arena, text_slice(arena, orders, length), ';');

	FOR_EACH (order, each) {
		struct strings words = text_words(arena, *order);
		const char *marked = NULL;

		FOR_EACH (form, forms->forms)
			if (!marked && form->is_canonical)
				marked = marked_as(arena, form, words);
		if (marked)
			*order = text_format(arena, "%s%s", **order == ' ' ? " " : "", marked);
	}
	return text_format(arena, "%s%s", strings_join(arena, each, ";"), orders + length);
}
