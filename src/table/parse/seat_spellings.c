#include "table/parse/seat_spellings.h"

#include <glib.h>
#include <string.h>

#include "i18n/po_file.h"

#define SHORTEST_INFLECTED 5
#define LONGEST_ENDING 3

struct seat_spellings seat_spellings_of(struct arena *arena, struct strings names)
{
	struct seat_spellings spellings = {0};

	for (const struct language *language = languages; language->code; language++) {
		FOR_EACH (id, names) {
			const char *name = phrase_find(language, *id, 1);

			if (name && *name)
				PUSH(arena, spellings,
				     (struct seat_spelling){
					     (seat_t)(id - names.items) + 1, language,
					     g_strdelimit(text_fold(arena, name), " ", '-'), name});
		}
	}
	return spellings;
}

/* "Франции" and "Włochom": an ending takes the place of the name's last letter. */
static bool is_inflected(const struct seat_spelling *name, const char *word)
{
	if (name->language == ENGLISH || *name->folded != *word ||
	    g_utf8_strlen(name->folded, -1) < SHORTEST_INFLECTED)
		return false;

	size_t stem = g_utf8_prev_char(strchr(name->folded, '\0')) - name->folded;

	if (strncmp(name->folded, word, stem) != 0 ||
	    g_utf8_strlen(word + stem, -1) > LONGEST_ENDING)
		return false;
	for (const char *at = word + stem; *at; at = g_utf8_next_char(at))
		if (!g_unichar_isalpha(g_utf8_get_char(at)))
			return false;
	return true;
}

seat_t seat_called(struct arena *arena, struct seat_spellings spellings, const char *word)
{
	const char *folded =
		!spellings.count || g_str_is_ascii(word) ? word : text_fold(arena, word);
	seat_t found = 0;

	FOR_EACH (name, spellings)
		if (text_equal(name->folded, folded))
			return name->seat;
	FOR_EACH (name, spellings) {
		if (name->seat == found || !is_inflected(name, folded))
			continue;
		if (found)
			return 0;
		found = name->seat;
	}
	return found;
}
