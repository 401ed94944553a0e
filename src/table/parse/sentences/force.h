/* What the words around a mention make of it. Only for the modules of this folder. */
#ifndef TURNPOST_TABLE_PARSE_SENTENCES_FORCE_H
#define TURNPOST_TABLE_PARSE_SENTENCES_FORCE_H

#include "table/parse/sentences/surroundings.h"

#define CONDITIONS (WORD_CONDITION | WORD_PROVISO)
/* Words that say nothing by themselves. */
#define EMPTY_WORDS (IDLE_WORDS | WORD_LINK | WORD_ARTICLE | WORD_JOINER)

#define SHORTEST_CLAUSE 3

/* The words of a clause so far, or since its last mention. */
struct clause_so_far {
	kinds_t kinds;
	kinds_t opening; /* the kinds before its first unknown word */
	kinds_t first;   /* those of its first word that is not empty */
	size_t words, unknown;
	const struct token *start, *last, *argument;
	bool has_own_subject; /* "I" stands after all that is unknown */
	bool has_seat, follows_mention;
};

struct sentence_so_far {
	size_t first_mention, number;
	const struct token *first;
	kinds_t kinds;       /* of its earlier clauses */
	enum force inherits; /* for a clause with no subject of its own */
	enum force binds;    /* for every later clause */
	bool has_words;      /* other than empty ones */
	bool is_reason;
};

struct sentence_reader {
	struct tokenizer tokenizer;
	struct passages passages;
	struct sentences read;
	struct remarks remarks;
	struct clause_so_far clause;
	struct sentence_so_far sentence;
	size_t recent;                       /* the first mention of the sentence before */
	size_t reach[FORCE_RETRACTED + 1];   /* each force is already on the mentions before this */
	bool was_conditional, was_courteous; /* the sentence before, and the word before */
	bool has_prose;
	enum force list_force; /* on the lines that follow a colon, as far as an empty one */
	seat_t named;
	size_t seats_named;
};

/* Gives the mentions from this one on at least this force. */
void mentions_weaken(struct sentence_reader *reader, size_t first, enum force force);

/* "I" is in the ending of "голосую" and "głosuję". */
bool verb_is_first_person(const struct token *verb);

/* "And" or a dash can make a condition of what precedes it: "One more lie and I vote Bob." */
bool may_join_condition(const struct token *token);

/* An exact order on its own line is doubted only if the line before may run on into it. */
enum force force_of_exact(const struct sentence_reader *reader);

/* What the words before a verb make of it. */
enum force force_of_lead(const struct sentence_reader *reader, const struct token *verb,
			 bool is_bold);

/* What the rest of its clause makes of the latest mention. */
void judge_tail(struct sentence_reader *reader);

/* These two end the clause or the sentence, at the token `end`. */
void judge_clause(struct sentence_reader *reader, const struct token *end);

void judge_sentence(struct sentence_reader *reader, const struct token *end, bool ends_line);

#endif
