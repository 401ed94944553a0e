/* Plays one game of a script, and inspects it along the way. */
#ifndef TURNPOST_REFEREE_CHECK_PLAYING_H
#define TURNPOST_REFEREE_CHECK_PLAYING_H

#include "referee/check/trial.h"

enum style {
	STYLE_MIXED, /* now and then a seat is silent, resigns, or gives an unlisted order */
	STYLE_RANDOM,
	STYLE_BOT,
	STYLE_SILENT,
};

struct game_plan {
	struct match_setup setup;
	const char *terms; /* the same, as the referee takes it */
	enum style style;
	bool may_be_long; /* an option is at its greatest, so the game need not end soon */
	double stop_at;   /* as processor_seconds gives it */
};

enum ending {
	ENDED_BY_RULES,
	ENDED_EARLY, /* it was not meant to be played out */
	ENDED_FOR_TIME,
	ENDED_BY_FAULT,
};

double processor_seconds(void);
enum ending play_and_inspect(struct check *check, const struct game_plan *plan);

#endif
