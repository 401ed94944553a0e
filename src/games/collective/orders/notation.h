/* Cells and actions as orders and facts spell them. */
#ifndef TURNPOST_GAMES_COLLECTIVE_ORDERS_NOTATION_H
#define TURNPOST_GAMES_COLLECTIVE_ORDERS_NOTATION_H

#include "games/collective/model/pieces.h"

struct verb_terms {
	const char *word, *usage;
};

extern const struct verb_terms cc_verbs[VERBS];

const char *cc_spell_cell(struct arena *arena, struct hex cell);
/* Spells what cc_public_action gives too, as "place ship 1,0" or "transfer 0,0 ship 1,0". */
const char *cc_spell(struct arena *arena, const struct cc_action *action);

/* Words being read from the front. A comma counts as a space, so a cell is two of them. */
struct scan {
	struct strings words;
	bool failed; /* once set, it stays */
};

struct scan cc_scan(struct arena *arena, const char *text);
/* Takes the word if it comes next. */
bool cc_scan_word(struct scan *scan, const char *word);
/* These fail the scan unless such a thing comes next. */
int cc_scan_number(struct scan *scan, int min, int max);
struct hex cc_scan_cell(struct scan *scan);
enum kind cc_scan_kind(struct scan *scan);
/* Whether all went well and nothing is left. */
bool cc_scan_done(const struct scan *scan);

/* Reads what cc_spell writes. Even when it fails it gives the verb, or NO_ACTION. */
MUST_CHECK bool cc_read_action(struct arena *arena, const char *text, struct cc_action *action);

#endif
