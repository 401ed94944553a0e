/* The referee's script language, a line at a time. doc/developers/referee.md describes it. */
#ifndef TURNPOST_REFEREE_SCRIPT_H
#define TURNPOST_REFEREE_SCRIPT_H

#include "referee/match.h"

/* Start it zeroed, and finish with referee_close. */
struct referee {
	struct match match; /* owns its arena; no state before the first game */
	const char *folder; /* of the script, where the files that it names are; or NULL */
	struct events news; /* since the last phase was about to end */
	bool editing;
	struct facts edited; /* the position as `set` and `unset` have left it, not yet checked */
};

enum verdict {
	VERDICT_NONE, /* a blank line or a comment */
	VERDICT_OK,
	VERDICT_REFUSED, /* the game said no */
	VERDICT_FAILED,  /* an expectation was not met, or the line makes no sense */
};

struct answer {
	enum verdict verdict;
	const char *reason;
	struct strings output;
};

/* The line must be clean text. The answer belongs to the arena. */
struct answer referee_answer(struct arena *arena, struct referee *referee, const char *line);
void referee_close(struct referee *referee);

#endif
