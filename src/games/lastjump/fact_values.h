/* Every kind of fact, with the function that reads its value into a view. */
#ifndef TURNPOST_GAMES_LASTJUMP_FACT_VALUES_H
#define TURNPOST_GAMES_LASTJUMP_FACT_VALUES_H

#include "games/lastjump/view.h"

/* One fact being read. Its key has given whichever of seat, vote, room and number it holds. */
struct reading {
	struct arena *arena;
	struct lj_view *view;
	struct board *board;
	seat_t seat;
	int vote, number;
	enum place room;
	const char *text;
	struct words *value; /* the same text, as words */
};

enum key_shape {
	KEY_PLAIN,
	KEY_SEAT,
	KEY_ROOM,
	KEY_ROUTE,
	KEY_VOTE,
	KEY_VOTE_SEAT,
	KEY_ROOM_DAY,
};

enum presence {
	WHEN_SO,
	IN_EVERY_VIEW,
	IN_THE_STATE,
};

struct fact_kind {
	const char *word;
	enum key_shape shape;
	enum presence presence;
	bool (*read)(const struct reading *reading);
	const char *form; /* shown to whoever writes it wrongly */
};

/* Ends at one with no word. */
extern const struct fact_kind lj_fact_kinds[];

#endif
