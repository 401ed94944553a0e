/* Those who have asked to play or to watch, and wait for a game master. */
#ifndef TURNPOST_STORE_GAMES_APPLICANTS_H
#define TURNPOST_STORE_GAMES_APPLICANTS_H

#include "store/games/games.h"

struct applicant {
	int64_t person_id;
	enum role role;
	const char *nick;          /* NULL for one who would watch */
	const char *address;       /* not stored */
	const char *typed_ranking; /* or NULL; see applicant_rank */
};

NAMED_LIST(applicants, struct applicant);

/* It takes the place of the person's earlier request to this game. */
void applicant_add(struct db *db, int64_t game_id, const struct applicant *applicant);
/* Keeps what they typed after `prefer`, if they have asked to play. */
void applicant_rank(struct db *db, int64_t game_id, int64_t person_id, const char *typed);
void applicant_remove(struct db *db, int64_t game_id, int64_t person_id);
/* Oldest first. */
struct applicants applicants_of_game(struct db *db, int64_t game_id);

#endif
