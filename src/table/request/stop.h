/* Why a request was not carried out. Only for the modules of this folder. */
#ifndef TURNPOST_TABLE_REQUEST_STOP_H
#define TURNPOST_TABLE_REQUEST_STOP_H

#include "table/request/request.h"

struct stop {
	enum verdict verdict;
	const struct message *reason;
	bool was_rehearsal; /* all went well, and it is now to be done in earnest */
};

static const struct stop go_on = {VERDICT_ACCEPTED};

static inline struct stop refuse(const struct message *reason)
{
	return (struct stop){reason ? VERDICT_REFUSED : VERDICT_ACCEPTED, reason};
}

/* Whether the game and the member are as these traits of a command need them. */
struct stop check_stage(const struct command_context *context, const struct request *request,
			unsigned traits);

#endif
