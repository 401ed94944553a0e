/* Writing facts and looking them up, by keys made as printf makes them. */
#ifndef TURNPOST_GAMES_MAFIA_LEDGER_H
#define TURNPOST_GAMES_MAFIA_LEDGER_H

#include "games/mafia/terms.h"

struct ledger {
	struct arena *arena;
	struct facts facts;
	/* For reading. */
	void *index;
	bool *used;
	const struct fact *wrong; /* the first whose value made no sense */
};

/* A NULL value writes nothing, and these three give NULL for 0, an empty set and false. */
void mf_put(struct ledger *ledger, const char *value, const char *key, ...) PRINTF_LIKE(3, 4);
const char *mf_number_text(struct arena *arena, int64_t number);
const char *mf_set_text(struct arena *arena, set_t set);
const char *mf_flag_text(bool flag);
/* For a fact that is written even when its set is empty. */
const char *mf_set_or_none(struct arena *arena, set_t set);
/* Numbers by seat or by choice, as "1:3 2:nobody". Those that are 0 are left out. */
const char *mf_pairs_text(struct arena *arena, const int numbers[SET_SIZE], bool are_votes);

struct ledger mf_ledger_open(struct arena *arena, const struct facts *facts);

/* Returns NULL if there is no such fact. The readers below take that for 0, or none. */
const struct fact *mf_get(struct ledger *ledger, const char *key, ...) PRINTF_LIKE(2, 3);
const char *mf_value(const struct fact *fact);
void mf_reject(struct ledger *ledger, const struct fact *fact);
int mf_number_in(struct ledger *ledger, const struct fact *fact, int most);
int mf_word_in(struct ledger *ledger, const struct fact *fact, const char *const *words);
bool mf_flag_in(struct ledger *ledger, const struct fact *fact);
set_t mf_set_in(struct ledger *ledger, const struct fact *fact, set_t allowed);
/* Votes must be among `votes`; with none given, the numbers are amounts. */
void mf_pairs_in(struct ledger *ledger, const struct fact *fact, set_t keys, set_t votes,
		 int numbers[SET_SIZE]);

/* The first fact that was wrong or was never looked up, or NULL. */
const struct fact *mf_ledger_fault(const struct ledger *ledger);

#endif
