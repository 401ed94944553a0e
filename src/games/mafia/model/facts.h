/* What the facts of a view (facts.c) share with those of the state (rules/position.c). */
#ifndef TURNPOST_GAMES_MAFIA_MODEL_FACTS_H
#define TURNPOST_GAMES_MAFIA_MODEL_FACTS_H

#include "games/kit/fact_table.h"
#include "games/mafia/model/poll.h"

#define AS_PLAYER AS_SEAT(.plain = true)
#define AS_PLAYERS AS_SEATS(.zero = "none")
#define AS_FLAG AS_WORD(mf_flags, false, true)
#define AS_STAGE AS_WORD(mf_stages, 0, LAST_WORDS)
#define AS_EXPOSURE AS_WORD(mf_exposures, 0, SHOWS_ROLE)

/* "count N ...", for a list of polls. */
extern const struct fact_row mf_count_rows[];
/* "report N ...", for a list of what became of actions. */
extern const struct fact_row mf_report_rows[];

/* A struct strings, as "one | two". */
#define AS_ANSWERS AS_OWN(mf_read_answers, mf_write_answers)
bool mf_read_answers(struct fact_cursor *cursor);
void mf_write_answers(const struct fact_cursor *cursor);

/*
 * An array by seat or by choice, as "1:3 2:nobody", without those that are 0. The function gives
 * the set that may stand before a colon. After it stands a choice, or an amount if `max` is more.
 */
#define AS_VOTES(voters) AS_OWN(mf_read_pairs, mf_write_pairs, .among = (voters), .max = NOBODY)
bool mf_read_pairs(struct fact_cursor *cursor);
void mf_write_pairs(const struct fact_cursor *cursor);

#endif
