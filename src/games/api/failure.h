/*
 * A game that is a script can fail in any of its functions. That function then changes nothing,
 * gives a harmless result, and notes the failure here. Whoever calls `start`, `apply` or `resolve`
 * must look, since the phase has then not ended, and a state that `start` gave is not to be kept.
 */
#ifndef TURNPOST_GAMES_API_FAILURE_H
#define TURNPOST_GAMES_API_FAILURE_H

#include "i18n/message.h"

struct game_failure {
	const struct message *place; /* the file and line */
	const struct message *cause; /* it may quote any secret of the game */
	const char *uid;             /* that of the game's setup, so perhaps NULL */
	const char *edition;         /* the script's hash */
	const char *key;             /* the same whenever the same thing goes wrong */
};

NAMED_LIST(game_failures, struct game_failure);

/* A thread keeps its first failure until that is taken. One with a uid is also queued. */
void game_failure_note(struct arena *arena, struct game_failure failure);
MUST_CHECK bool game_failure_take(struct arena *arena, struct game_failure *failure);
/* Drops the thread's failure, so that any that is taken next is of what it does next. */
void game_failure_drop(void);
/* Whether the thread's latest failure since then has this uid, which may be NULL, and this key. */
bool game_failure_is_latest(const char *uid, const char *key);

/* The whole process has one queue, for telling game masters. It keeps one of each uid and key. */
void game_failure_queue(struct arena *arena, struct game_failure failure);
struct game_failures game_failures_dequeue(struct arena *arena);

/* The place with the cause. */
const struct message *game_failure_words(struct arena *arena, struct game_failure failure);

#endif
