/*
 * Finds where sentences mention an order, and how surely each is given. An order is certain only
 * if every word of its clause, and every clause near it, is known to be harmless. So a word that
 * the catalogue lacks costs a question and never a wrong order.
 */
#ifndef TURNPOST_TABLE_PARSE_SENTENCES_GRAMMAR_H
#define TURNPOST_TABLE_PARSE_SENTENCES_GRAMMAR_H

#include "table/parse/sentences/arguments.h"

/* From the surest down. */
enum force {
	FORCE_CERTAIN,
	FORCE_LIKELY,
	FORCE_FAINT, /* as a bare name or "let's" is: it yields to any other order */
	/* These never count. */
	FORCE_UNCLEAR, /* a verb without what it needs */
	FORCE_TALK,    /* of another's order, or of another time */
	FORCE_QUOTED,
	FORCE_ASKED,
	FORCE_CONDITIONAL,
	FORCE_NEGATED,
	FORCE_RETRACTED,
};

struct mention {
	size_t passage, sentence;
	enum force force;
	const char *exact;             /* the order, if it was typed exactly */
	const struct stretch *stretch; /* in a game with forms of order; if listed, it is exact */
	struct openings openings;      /* with none, any verb that fits is meant */
	struct order_arguments arguments;
	bool adds;
	bool opens;     /* its sentence starts like an order */
	bool is_own;    /* it says "I" */
	bool is_plain;  /* it is just a verb and its arguments */
	bool concludes; /* it follows "so" */
	bool is_bold, has_own_line, is_last;
	/* By the other clauses. Such an order gets the question, whatever its force. */
	bool is_doubted, is_doubted_in_post;
};

NAMED_LIST(mentions, struct mention);

struct sentences {
	struct mentions mentions;
	bool *has_prose;  /* by passage: it has words besides orders and courtesies */
	bool is_courtesy; /* there are no words but courtesies and orders */
};

/* Without a view in the vocabulary it finds no mentions. */
struct sentences sentences_read(struct arena *arena, const struct vocabulary *vocabulary,
				struct passages passages);

#endif
