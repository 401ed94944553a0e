/* Cuts a typed line into clauses, and says what each is meant as. */
#ifndef TURNPOST_TABLE_PARSE_CLAUSES_H
#define TURNPOST_TABLE_PARSE_CLAUSES_H

#include "table/parse/message.h"
#include "table/parse/sentences/tokens.h"

/* Mail clients break no line that is shorter. */
#define SHORTEST_WRAPPED 55

struct reader_state {
	struct arena *arena;
	const struct command_table *commands;
	const struct vocabulary *vocabulary;
	unsigned who;
	const struct limits *limits;
	struct parsed_message *parsed;
	struct passages *passages; /* gathers what is no command */
	size_t line;               /* that is being read */
};

/* What lies between two semicolons. */
struct clause {
	const char *typed;
	const char *onward; /* from here to the end of its line */
	const char *even;   /* as orders_split gives it, and in English */
	struct strings words, typed_words;
	const char *text; /* an order's free text, which `even` leaves out; or NULL */
	bool is_starred;  /* its line opens with a star that is no bullet */
};

NAMED_LIST(clauses, struct clause);

struct clauses clauses_of_line(const struct reader_state *state, const char *line);
bool clause_has_shape(const struct command_spec *spec, const struct clause *clause);
bool clause_is_exclaimed(const struct clause *clause);
bool word_names_seat(const struct reader_state *state, const char *word);
/* Whether it may stand before a seat in a `tell`, as in "tell seat 3" and "tell unsigned Bob". */
bool word_leads_to_seat(struct arena *arena, const char *word);
/* Whether a seat is named after the clause's first word, and any such words. */
bool clause_aims_at_seat(const struct reader_state *state, const struct clause *clause);
/* The list of seats that it gives, or NULL. That takes a lobby, or a `join` before it. */
const char *clause_ranking(const struct reader_state *state, const struct clause *clause);
/* Returns the command that a clause is meant as, rightly written or not, or NULL for chat. */
const struct command_spec *clause_command(const struct reader_state *state,
					  const struct clause *clause);
/* Whether one of them is a command that TAKES_ORDERS, and so owns the rest of the line. */
bool clauses_give_seat_orders(const struct reader_state *state, struct clauses clauses);
/*
 * Gives the first line back its end, if it is a claimed command that a mail client has broken.
 * Returns how many later lines it has emptied.
 */
size_t lines_unwrap_claimed(const struct reader_state *state, struct strings lines);
/* The clause without a leading `also`, or NULL if it has none. */
const char *clause_after_also(const struct clause *clause);
bool clause_is_order(const struct reader_state *state, const struct clause *clause);
/* The clause as the game would be sent it. */
const char *clause_order(const struct reader_state *state, const struct clause *clause);
/* Whether an order is in the game's own words, or else is legal, and so is hardly prose. */
bool clause_is_exact(const struct reader_state *state, const struct clause *clause);
struct passage clause_passage(const struct reader_state *state, const struct clause *clause,
			      size_t line);

#endif
