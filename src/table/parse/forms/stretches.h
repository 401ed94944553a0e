/*
 * Finds the stretches of a passage that are orders by a game's forms, or were meant to be. Whether
 * the writer gives such an order, or only speaks of it, is for the grammar to say.
 */
#ifndef TURNPOST_TABLE_PARSE_FORMS_STRETCHES_H
#define TURNPOST_TABLE_PARSE_FORMS_STRETCHES_H

#include "table/parse/forms/matching.h"

enum stretch_sort {
	STRETCH_ORDER,
	STRETCH_BROKEN,  /* it is made of the game's words, and fits no form */
	STRETCH_HINT,    /* the same, with so few of them that it may as well be chat */
	STRETCH_VALUE,   /* that corrects an earlier order, as in "make that 6" */
	STRETCH_HEADING, /* "France, Spring 1901:" */
};

struct stretch {
	enum stretch_sort sort;
	size_t first, end;          /* its pieces */
	const char *start, *stop;   /* in the text */
	const char *order;          /* as the game would be sent it */
	struct strings corrections; /* what it may be instead, if a word is mistyped */
	const char *longer;         /* what it is if a value further on belongs to it; or NULL */
	bool is_listed;             /* it stands by itself, with only such orders before it */
	bool is_guess;
	bool is_faint;   /* it counts only if it is legal */
	bool is_partial; /* more of the game's words stand beside it */
	bool is_comment; /* in brackets, on another order */
	bool is_copied;  /* its line is marked as one of our own mail's */
	bool has_value;
};

NAMED_LIST(stretches, struct stretch);

struct stretches stretches_find(struct matcher *matcher, const char *text);

/* The first that is no heading, if it is listed; or NULL. */
const struct stretch *stretch_listed(struct arena *arena, const struct vocabulary *vocabulary,
				     const char *text);

/* Whether any is an order that would be carried out, were this a line of a reply. */
bool stretches_list_an_order(struct arena *arena, const struct vocabulary *vocabulary,
			     const char *text);

/* What the game is sent if all of the text is one order with no slip in it; or else NULL. */
const char *stretch_whole(struct arena *arena, const struct vocabulary *vocabulary,
			  const char *text, bool before_colon);

#endif
