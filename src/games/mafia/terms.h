/* The words that the set-up, the rules and the views have in common. */
#ifndef TURNPOST_GAMES_MAFIA_TERMS_H
#define TURNPOST_GAMES_MAFIA_TERMS_H

#include "base/facts.h"

#define MIN_PLAYERS 3
#define MAX_NAME_LENGTH 60
#define MAX_TEXT_LENGTH 2000
#define MAX_ANSWERS 30
#define MAX_WEIGHT 100
/* The ballots that a moderator can open in one phase. */
#define MAX_QUESTIONS 5

/* A vote is for a seat or an answer, both counted from 1, or is one of these. */
#define NO_VOTE 0
#define NOBODY 31

/* A set of seats, of answers or of a set-up's parts, one bit each. */
typedef uint32_t set_t;

#define SET_SIZE 32
#define FULL_SET UINT32_MAX
#define ONLY(member) ((set_t)1 << (member))
#define HAS(set, member) (((set) >> (member)) & 1)
#define FOR_EACH_IN(member, set)                                                                   \
	for (int member = 0; member < SET_SIZE; member++)                                          \
		if (HAS(set, member))

/* Each list of words follows its enum, and ends in NULL. */
enum effect {
	BLOCK,
	PROTECT,
	INVESTIGATE,
	KILL,
	FREE_TEXT
};
enum exposure {
	SHOWS_NOTHING,
	SHOWS_TEAM,
	SHOWS_ROLE
};
enum goal {
	BY_MODERATOR,
	ALONE,
	PARITY,
	VOTED_OUT,
	SURVIVAL,
	WITHOUT
};
enum tie {
	TIE_NOBODY,
	TIE_RANDOM,
	TIE_ALL,
	TIE_MODERATOR
};
enum result {
	DOES_NOTHING,
	ELIMINATES,
	KILLS,
	REVEALS,
	ENDS_GAME
};
extern const char *const mf_effects[];
extern const char *const mf_exposures[];
extern const char *const mf_goals[];
extern const char *const mf_ties[];
extern const char *const mf_results[];
/* False, then true. */
extern const char *const mf_flags[];

/* The word's place in the list, or -1. */
int mf_word_index(const char *const *words, const char *word);

/* A name as orders spell it: the same whatever its letter case, spacing and Unicode form. */
const char *mf_fold(struct arena *arena, const char *name);

/* Returns NULL, or why the answers of a ballot could not be told apart in an order. */
MUST_CHECK const struct message *mf_check_answers(struct arena *arena, struct strings answers);

/* The pieces between separators, trimmed, with empty ones left out. */
struct strings mf_list(struct arena *arena, const char *text, char separator);

/* A moderator's words as she wrote them, or a shipped set-up's in the reader's language. */
const struct message *mf_words(struct arena *arena, bool shipped, const char *text);

/* The members from 1 to `count`. */
set_t mf_first(int count);
int mf_size(set_t set);
/* The member of a set that has this many before it. */
int mf_member(set_t set, int place);

#endif
