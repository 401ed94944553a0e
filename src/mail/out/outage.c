#include "mail/out/outage.h"

#include <glib.h>

#include "base/log.h"
#include "mail/net/stop.h"

#define FIRST_PAUSE_SECONDS 0.5
#define LONGEST_PAUSE_SECONDS 60

struct outage_state outage_state(struct outage *outage)
{
	double now = steady_seconds();

	pthread_mutex_lock(&outage->lock);

	struct outage_state state = {outage->pause > 0, outage->all_resume_at - now,
				     outage->retries_resume_at - now};

	pthread_mutex_unlock(&outage->lock);
	return state;
}

void outage_note_failure(struct outage *outage, bool holds_back_all, const char *trouble)
{
	double now = steady_seconds();

	pthread_mutex_lock(&outage->lock);
	if (!outage->pause)
		log_error("mail cannot go out, and will wait: %s", trouble);
	/* Senders that fail together count once. */
	if (now >= outage->retries_resume_at) {
		outage->pause =
			CLAMP(outage->pause * 2, FIRST_PAUSE_SECONDS, LONGEST_PAUSE_SECONDS);
		outage->retries_resume_at = now + outage->pause;
	}
	if (holds_back_all)
		outage->all_resume_at = outage->retries_resume_at;
	pthread_mutex_unlock(&outage->lock);
}

bool outage_note_blocked(struct outage *outage, int64_t person_id)
{
	pthread_mutex_lock(&outage->lock);
	if (!outage->first_blocked)
		outage->first_blocked = person_id;

	bool has_spread = outage->first_blocked != person_id;

	pthread_mutex_unlock(&outage->lock);
	return has_spread;
}

void outage_note_success(struct outage *outage)
{
	pthread_mutex_lock(&outage->lock);
	if (outage->pause)
		log_info("mail goes out again");
	outage->pause = outage->all_resume_at = outage->retries_resume_at = 0;
	outage->first_blocked = 0;
	pthread_mutex_unlock(&outage->lock);
}
