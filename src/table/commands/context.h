/* What a command runs in, and what all commands share. */
#ifndef TURNPOST_TABLE_COMMANDS_CONTEXT_H
#define TURNPOST_TABLE_COMMANDS_CONTEXT_H

#include "files/attachment.h"
#include "model/letter.h"
#include "store/games/conversations.h"
#include "store/people/people.h"
#include "table/core/table.h"
#include "table/parse/command.h"

/* The conversation that a message was written in, or that its draft goes to. */
struct thread_in_hand {
	const char *conversation;       /* NULL for none */
	const struct readers *expected; /* NULL for whoever reads it now */
};

/* Talk that was not passed on, and is to come back as a draft. */
struct held_talk {
	const char *text; /* NULL for none */
	const struct message *why;
	const char *intended;         /* the conversation that it was sent to, if that is known */
	const char *text_if_intended; /* without a command's opening; NULL for the same */
	const char *written_in;
	bool takes_yes;        /* only its readers are in doubt */
	bool may_be_mere_text; /* a page then offers to post it anyway */
};

/* Why a sound request must wait for a yes. With no reasons it need not. */
struct needed_yes {
	struct messages reasons;
	const struct message *headline; /* NULL for the usual one */
	const char *text;               /* to carry out in place of the request's own, or NULL */
	const char *shown;              /* the part of that to quote */
	struct messages replies;        /* words that answer it, beside yes and no */
};

/* One message being carried out. */
struct command_context {
	struct transaction *transaction;
	struct arena *arena;
	const struct command_table *commands;
	struct person *person;
	struct table *table; /* NULL for an outsider */
	struct member *member;
	struct letter *answer; /* commands add what they have to say */
	bool by_operator, by_mail;
	int64_t written_for; /* the phase whose mail or page it answers */
	/*
	 * Orders and rolls are judged but not played while the commands beside them are tried out.
	 * Otherwise a command's refusal, which undoes the orders, could tell for free what they
	 * would have done.
	 */
	bool rehearses;
	bool has_one_part;         /* the message is only orders, or only one command */
	bool has_ended_phase;      /* by its orders */
	bool has_unfinished_sheet; /* after its orders, though a `ready` may follow */
	bool ordered_discreetly;   /* in a phase in which it is a secret who has orders */
	bool shows_position, shows_news;
	bool took_sheet, shows_drafts; /* in an adjudicated game */
	struct needed_yes question;
	bool shows_history; /* the answer has its news already */
	bool must_be_told;  /* as in struct answer */

	/* Unless something takes them, the answer names them as not passed on. */
	struct attachments attachments;
	bool has_taken_attachments;

	/* What a `join` has come to: a place in this game, or a request to the one with this id, if
	 * any. */
	struct table *joined;
	bool has_applied;
	int64_t applied_to;

	struct thread_in_hand thread;
	struct held_talk held;
	bool has_posted, answers_draft;
	bool owes_answer; /* though a post needs none, this one may not have gone as its writer
			     meant */

	/* `set` and `unset` gather here, and the position is checked once they are done. */
	struct facts corrected;
	struct strings corrections;
};

/* Enough to read the seats that the writer names. It needs no view. */
struct vocabulary context_seat_words(const struct command_context *context);
/* Reads a name or number, as evened out, as a seat. Returns NULL, or what is wrong. */
MUST_CHECK const struct message *context_read_seat(const struct command_context *context,
						   const char *word, seat_t *seat);

unsigned member_who(const struct member *member);

/* The caller answers for each of them: it keeps it, or says why not. */
struct attachments context_take_attachments(struct command_context *context);

/* Adds a paragraph to the answer. Returns NULL, so that a command can end with it. */
const struct message *context_say(struct command_context *context, const struct message *message);
/* SAY(context, id, arguments...) does the same with a new message. */
#define SAY(context, ...) context_say(context, MESSAGE((context)->arena, __VA_ARGS__))

/*
 * Tells the caller and the game masters of a part that the caller has just taken. Its key comes in
 * the answer or, if that has another's, in a letter of its own.
 */
void context_enter(struct command_context *context, struct table *table, struct member *member);

/* Checks and applies the corrections gathered so far. Returns NULL, or why it refused. */
MUST_CHECK const struct message *context_finish_corrections(struct command_context *context);

#endif
