/* The words that the set-up, the rules and the views have in common. */
#ifndef TURNPOST_GAMES_MAFIA_MODEL_TERMS_H
#define TURNPOST_GAMES_MAFIA_MODEL_TERMS_H

#include "games/kit/small_set.h"
#include "model/facts.h"

#define MIN_PLAYERS 3
#define MAX_NAME_LENGTH 60
#define MAX_TEXT_LENGTH 2000
#define MAX_ANSWERS 30
#define MAX_WEIGHT 100
/* The ballots that a moderator can open in one phase. */
#define MAX_QUESTIONS 5

/* How many rounds of counts and reports a state keeps, the present one included. */
#define RECENT_ROUNDS 6

/* A vote is for a seat or an answer, both counted from 1, or is one of these. */
#define NO_VOTE 0
#define NOBODY 31

/* Each list of words follows its enum, and ends in NULL. */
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
	WITHOUT,
	NO_THREAT,
	UNRIVALLED_PARITY,
	MARK_VOTED_OUT,
	AT_MOST,
	RIVAL_VOTED_OUT,
};
/* A phase may go on after its orders close, for abilities that are used late. */
enum phase_stage {
	MAIN_STAGE,
	DAWN,
	LAST_WORDS,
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
extern const char *const mf_exposures[];
extern const char *const mf_goals[];
extern const char *const mf_stages[];
extern const char *const mf_ties[];
extern const char *const mf_results[];
/* False, then true. */
extern const char *const mf_flags[];

/* A goal is one or more of these, in which "and" binds tighter than "or". */
struct condition {
	enum goal goal;
	bool follows_or;
	int most;                   /* of the rivals that may live */
	set_t rivals;               /* roles; a view has only their names */
	struct strings rival_names; /* as the set-up lists them */
};

NAMED_LIST(conditions, struct condition);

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

/* The argument "text" of an event, from an order's free text, which may be NULL. */
struct argument mf_free_text(struct arena *arena, const char *text);

/* As mf_words, for a name of several parts, such as "1-shot Role Cop". */
const struct message *mf_title_words(struct arena *arena, bool shipped, const char *title);
/* What an investigation gave, from its spelling in the facts. */
const struct message *mf_result_words(struct arena *arena, bool shipped, const char *result);
/* The message whose id ends in these words, with hyphens for spaces. */
const char *mf_id(struct arena *arena, const char *family, const char *words);

static inline int mf_first_recent_round(int round)
{
	return round > RECENT_ROUNDS ? round - RECENT_ROUNDS + 1 : 1;
}

/* The members from 1 to `count`. */
set_t mf_first(int count);
/* "1 3 nobody", or NULL for an empty set. */
const char *mf_set_text(struct arena *arena, set_t set);
int mf_size(set_t set);
/* The member of a set that has this many before it. */
int mf_member(set_t set, int place);

#endif
