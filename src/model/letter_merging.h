/* Makes one mail of several letters that wait for the same reader. */
#ifndef TURNPOST_MODEL_LETTER_MERGING_H
#define TURNPOST_MODEL_LETTER_MERGING_H

#include "model/letter.h"

/* Of a letter that holds nothing but news. Any later letter but a thread's can absorb it. */
#define MERGE_KEY_NEWS "news"
/* How the key of a letter with threads starts. Turn mail can absorb it too. */
#define MERGE_KEY_THREADS "threads"

/* A letter can absorb an earlier one with the same key. NULL for one that must go by itself. */
const char *letter_merge_key(struct arena *arena, const struct letter *letter);

/* Takes over what the earlier letter says and this one does not bring up to date. */
void letter_absorb(struct arena *arena, struct letter *letter, const struct letter *earlier);

/* Adds the threads' items to the letter's news, as far as there is room. */
void letter_carry_threads(struct arena *arena, struct letter *letter,
			  struct letter_threads threads);

#endif
