#include "games/api/adjudication.h"

#include <string.h>

#include "games/api/game.h"

#define SHA256_DIGITS 64

bool master_releases(const struct game_setup *setup)
{
	return !facts_get(&setup->options, ENGINE_OPTION) ||
	       option_is(&setup->options, REVIEW_OPTION, "on");
}

bool are_document_hashes(struct strings words)
{
	FOR_EACH (word, words)
		if (strlen(*word) != SHA256_DIGITS || (*word)[strspn(*word, "0123456789abcdef")])
			return false;
	return words.count > 0;
}

const char *reader_word(struct arena *arena, viewer_t reader)
{
	return viewer_is_seat(reader) ? text_format(arena, "%d", reader)
	       : reader == VIEWER_GM  ? "gm"
				      : "all";
}

bool reader_read(const char *word, int seats, viewer_t *reader)
{
	return !text_equal(word, "public") &&
	       viewer_read(text_equal(word, "all") ? "public" : word, seats, reader);
}
