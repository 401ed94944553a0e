/*
 * The dashboard's controls, as one table. A control is a form that spells a game master's command.
 * Whether it is offered follows from the command's own traits.
 */
#ifndef TURNPOST_WEB_DASHBOARD_CONTROLS_H
#define TURNPOST_WEB_DASHBOARD_CONTROLS_H

#include "table/core/table.h"

#define MAX_BLANKS 3

enum blank_kind {
	BLANK_WORDS,
	BLANK_LIST,   /* addresses, as they are pasted */
	BLANK_CHOICE, /* one of `example`'s words */
	BLANK_SEAT,
	BLANK_VACANCY, /* a seat that this master may hand on */
	BLANK_TIME,
	BLANK_TEXT,    /* runs to the end of the message */
	BLANK_LINES,   /* each line is a command of its own, which starts with `before` */
	BLANK_OPTIONS, /* a field for each option that can still be changed */
};

struct blank {
	const char *name;
	enum blank_kind kind;
	const char *label;   /* a message id */
	const char *example; /* shown in the empty box; it may be a message id */
	const char *before;  /* a word that goes before the value, if there is one */
	bool is_optional;
	const char *setting;  /* the option whose value it starts with */
	const char *words_id; /* with ".WORD" after it, the message id of a choice's label */
};

struct control {
	const char *command;
	const char *button;  /* a message id, as are the next two */
	const char *hint;    /* may be NULL */
	const char *warning; /* what cannot be undone; it is then confirmed first */
	struct blank blanks[MAX_BLANKS + 1];
	bool (*applies)(const struct table *table); /* optional */
};

struct control_group {
	const char *title; /* a message id */
	bool is_folded;
	const struct control *controls; /* ends at one with no command */
};

/* Ends at one with no title. */
extern const struct control_group control_groups[];

/* The control that spells this command, or NULL. */
const struct control *control_find(const char *command);

#endif
