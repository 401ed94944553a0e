/* Dice, and how a roll follows from the seed, as doc/developers/record-format.md fixes it. */
#ifndef TURNPOST_PROOF_DICE_H
#define TURNPOST_PROOF_DICE_H

#include "base/json.h"
#include "base/seat.h"
#include "model/random.h"

#define MOST_DICE 100
#define MOST_DICE_TERMS 10
/* Of a die's sides, and of a number that is added. */
#define LARGEST_DICE_NUMBER 1000000

/* "3d6", "4d6kh3" or "2". */
struct dice_term {
	bool is_subtracted;
	int count;
	int sides; /* 0 for a plain number, which is `count` */
	int kept;  /* how many dice count */
	bool keeps_lowest;
};

struct dice {
	struct dice_term terms[MOST_DICE_TERMS];
	size_t count;
};

enum dice_reading {
	DICE_READ,
	DICE_MALFORMED,
	DICE_OUT_OF_RANGE,
};

/* Whether the text opens with something like "d20", "2 D6" or "3к6". */
bool starts_with_dice(const char *text);

/* Reads as much of the text as is dice, and leaves `text` just after them. */
MUST_CHECK enum dice_reading dice_read(const char **text, struct dice *dice);

/* The one spelling that the record has: "1d20+2". */
const char *dice_write(struct arena *arena, const struct dice *dice);

/* All that a roll depends on, besides the seed. */
struct roll_identity {
	int64_t phase_id;
	/* A restore changes this at once, so that the rolls it lost foretell none. */
	int64_t next_phase_id;
	seat_t seat; /* 0 for a game master */
	bool is_secret;
	int64_t number; /* among the roller's open rolls, or else among their secret ones */
};

struct roll_result {
	LIST_OF(int) faces;
	int64_t total;
	const char *working; /* "[5, (1), 4] + 2", with each die that does not count in brackets */
};

struct roll_result dice_roll(struct arena *arena, const struct dice *dice, const struct seed *seed,
			     struct roll_identity identity);

/* A new reference. */
json_t *roll_faces_json(const struct roll_result *result);

#endif
