/*
 * Backing off as a whole while the trouble is ours. All of a process's senders share one of these.
 * A letter that fails again holds back only others that have failed, so that a refusal which we
 * wrongly take for our own cannot keep new mail waiting.
 */
#ifndef TURNPOST_MAIL_OUT_OUTAGE_H
#define TURNPOST_MAIL_OUT_OUTAGE_H

#include <pthread.h>
#include <stdbool.h>
#include <stdint.h>

struct outage {
	pthread_mutex_t lock;
	double pause; /* the latest; 0 while mail goes out */
	double all_resume_at, retries_resume_at;
	int64_t first_blocked; /* a person, or 0 */
};

/* The waits are in seconds, and over when they are not above 0. */
struct outage_state {
	bool is_on;
	double all_wait, retries_wait;
};

struct outage_state outage_state(struct outage *outage);
void outage_note_failure(struct outage *outage, bool holds_back_all, const char *trouble);
/* Returns whether mail to someone else has been blocked too, with none sent since. */
bool outage_note_blocked(struct outage *outage, int64_t person_id);
void outage_note_success(struct outage *outage);

#endif
