#include "table/parse/sentences/tokens.h"

#include <glib.h>
#include <string.h>

#include "games/kit/orders.h"
#include "table/parse/sentences/scanner.h"

/* What a game's catalogue calls the verbs for an order that starts with no word. */
#define BARE_ORDER "bare"
#define SHORTEST_CORRECTED 4

/* Mail clients break lines at about these columns. */
#define SHORTEST_WRAPPED 60
#define LONGEST_WRAPPED 80

/* A sentence cannot end in one of these. */
#define DANGLING                                                                                   \
	(WORD_NEGATION | WORD_REPORT | WORD_CONDITION | WORD_PROVISO | WORD_SELF |                 \
	 WORD_SUGGESTION | WORD_LINK | WORD_JOINER | WORD_REASON)

struct tokenizer tokenizer_for(struct arena *arena, const struct vocabulary *vocabulary)
{
	const struct game_views *views = vocabulary->views;
	/* Where no order names a seat, "eng" must not be taken for the start of "England". */
	struct seat_spellings spellings = vocabulary->view && views->names_seats
						  ? vocabulary->seat_spellings
						  : (struct seat_spellings){0};
	struct tokenizer tokenizer = {arena, vocabulary,
				      seat_names_of(arena, vocabulary->nicks, spellings)};

	if (vocabulary->view && views->aliases)
		tokenizer.aliases = views->aliases(arena, vocabulary->view);
	if (vocabulary->view && views->forms) {
		tokenizer.matcher = NEW(arena, struct matcher);
		*tokenizer.matcher = (struct matcher){arena, vocabulary, tokenizer.seats};
	} else if (vocabulary->view) {
		tokenizer.game_words = text_words(arena, views->vocabulary);
	}
	FOR_EACH (name, vocabulary->names)
		PUSH(arena, tokenizer.folded_names, text_fold(arena, *name));
	return tokenizer;
}

/* The game whose own phrases count, or NULL. */
static const char *game_of(const struct tokenizer *tokenizer)
{
	const struct vocabulary *vocabulary = tokenizer->vocabulary;

	return vocabulary->view && !tokenizer->matcher ? vocabulary->views->game_id : NULL;
}

static const struct lexicon *lexicon_for(const struct tokenizer *tokenizer,
					 const struct language *language)
{
	return lexicon_of(language, game_of(tokenizer));
}

static void add_aliases(const struct tokenizer *tokenizer, struct token *token, const char *name)
{
	FOR_EACH (alias, tokenizer->aliases)
		if (text_equal(alias->name, name))
			PUSH(tokenizer->arena, token->openings,
			     (struct opening){alias->opening, alias->stands_alone, alias->is_loose,
					      true});
}

static void add_meaning(const struct tokenizer *tokenizer, struct token *token, const char *name)
{
	const struct game_views *views = tokenizer->vocabulary->views;
	const struct order_word *word = views ? order_word_find(views, name) : NULL;

	add_aliases(tokenizer, token, name);
	if (g_ascii_isdigit(*name) || strings_contain(tokenizer->game_words, name))
		token->argument = name;
	else if (text_equal(name, BARE_ORDER))
		PUSH(tokenizer->arena, token->openings, (struct opening){""});
	else if (!word)
		token->is_verb = true;
	else if (word->giver == GIVER_SEAT && !word->only_looks)
		PUSH(tokenizer->arena, token->openings,
		     (struct opening){word->word, word->stands_alone});
	token->is_verb |= token->openings.count > 0;
}

static void find_seat(const struct tokenizer *tokenizer, struct token *token)
{
	bool is_common = token->kinds || token->is_verb || token->argument;
	seat_t spelt = seat_spelt(&tokenizer->seats, token->text);
	seat_t inflected =
		is_common && !token->is_capital
			? 0
			: seat_inflected(&tokenizer->seats, token->language, token->text);

	/* "за Александра" is for Александр, though Александра plays too. */
	token->seat = inflected ? inflected : spelt;
	token->is_inflected = inflected;
	token->is_doubtful = inflected && spelt;
	if (token->seat && tokenizer->vocabulary->views &&
	    tokenizer->vocabulary->views->names_seats)
		token->argument = text_format(tokenizer->arena, "%d", token->seat);
}

static void give_meaning(const struct tokenizer *tokenizer, struct token *token,
			 const struct phrase *phrase)
{
	if (phrase) {
		token->kinds = phrase->kinds;
		token->is_pointer = phrase->is_pointer;
		token->is_showing = phrase->is_showing;
		token->is_grounds = phrase->is_grounds;
		FOR_EACH (name, phrase->names)
			add_meaning(tokenizer, token, *name);
	}
	if (token->is_phrase)
		return;
	if (!token->openings.count)
		add_aliases(tokenizer, token, token->text);
	token->is_verb |= token->openings.count > 0;
	for (size_t i = 0; i < tokenizer->folded_names.count; i++) {
		if (text_equal(tokenizer->folded_names.items[i], token->text)) {
			token->argument = tokenizer->vocabulary->names.items[i];
			return;
		}
	}
	find_seat(tokenizer, token);
	if (token->seat || !strpbrk(token->text, "0123456789"))
		return;

	/* The word in front keeps a minus from being taken for a list's bullet. */
	const char *padded = text_format(tokenizer->arena, "x %s", token->text);

	token->argument = orders_split(tokenizer->arena, padded).items[0] + strlen("x ");
}

/* Joins the words of each phrase into one token. English serves within every language. */
static struct tokens with_meanings(const struct tokenizer *tokenizer, struct tokens scanned)
{
	struct strings words = {0};
	struct tokens tokens = {0};

	FOR_EACH (token, scanned)
		PUSH(tokenizer->arena, words, *token->text ? token->text : ".");

	const struct language *language = lexicon_language(game_of(tokenizer), words);
	const struct lexicon *own = lexicon_for(tokenizer, language);
	const struct lexicon *english = lexicon_for(tokenizer, ENGLISH);

	for (size_t i = 0, length; i < scanned.count; i += length) {
		struct token token = scanned.items[i];
		const struct phrase *phrase = lexicon_match(own, strings_from(words, i), &length);

		if (!phrase)
			phrase = lexicon_match(english, strings_from(words, i), &length);
		token.language = language;
		token.is_phrase = length > 1;
		token.is_bold |= scanned.items[i + length - 1].is_bold;
		if (phrase && !token.stretch)
			token.type = TOKEN_WORD;
		if (token.type == TOKEN_WORD && !token.stretch)
			give_meaning(tokenizer, &token, phrase);
		PUSH(tokenizer->arena, tokens, token);
		if (token.kinds & WORD_FOOTER)
			break;
	}
	return tokens;
}

/* After a preposition, one player's nickname may be another's with an ending. */
static bool names_either_of_two(const struct tokenizer *tokenizer, struct tokens scanned)
{
	const struct token *last = &scanned.items[scanned.count - 1];

	return scanned.count == 3 && scanned.items[1].type == TOKEN_WORD &&
	       language_in_use() != ENGLISH && seat_spelt(&tokenizer->seats, last->text) &&
	       seat_inflected(&tokenizer->seats, language_in_use(), last->text);
}

static struct tokens tokens_of_passage(const struct tokenizer *tokenizer,
				       const struct passage *passage, bool *is_quoted)
{
	struct stretches stretches = tokenizer->matcher && !passage->is_exact
					     ? stretches_find(tokenizer->matcher, passage->text)
					     : (struct stretches){0};
	struct tokens scanned = scan_passage(tokenizer->arena, passage->text, stretches, is_quoted);

	if (!passage->is_exact || !scanned.count || scanned.items[0].is_quoted ||
	    names_either_of_two(tokenizer, scanned))
		return with_meanings(tokenizer, scanned);

	struct tokens tokens = {0};

	PUSH(tokenizer->arena, tokens,
	     (struct token){TOKEN_EXACT, passage->order, .language = language_in_use(),
			    .is_capital = scanned.items[0].is_capital});
	if (token_ends_sentence(&scanned.items[scanned.count - 1]))
		PUSH(tokenizer->arena, tokens, (struct token){TOKEN_STOP, ""});
	return tokens;
}

/* What stands between a line and the next. TOKEN_WORD stands for nothing but a space. */
static enum token_type line_break(const struct passage *passage, struct tokens line,
				  const struct token *next)
{
	const struct token *last = &line.items[line.count - 1];
	long columns = g_utf8_strlen(passage->text, -1);
	bool is_wrapped = columns >= SHORTEST_WRAPPED && columns <= LONGEST_WRAPPED;

	if (token_ends_sentence(last) || last->type == TOKEN_COMMA || last->type == TOKEN_COLON ||
	    ((last->kinds & DANGLING) && !last->is_verb &&
	     (line.count > 1 || !(last->kinds & WORD_NO))) ||
	    (last->type == TOKEN_WORD && is_wrapped && (!next->is_capital || next->seat)))
		return TOKEN_WORD;
	if ((line.items[0].kinds & (WORD_CONDITION | WORD_PROVISO)) ||
	    ((next->kinds & (WORD_CONDITION | WORD_CHOICE)) && !next->is_capital))
		return TOKEN_COMMA;
	return TOKEN_STOP;
}

struct tokens tokens_read(const struct tokenizer *tokenizer, struct passages passages)
{
	struct tokens all = {0}, before = {0};
	const struct passage *previous = NULL;
	bool is_quoted = false;

	FOR_EACH (passage, passages) {
		bool starts_line = !previous || passage->line > previous->line;
		bool after_gap = previous && passage->line > previous->line + 1;

		is_quoted &= !after_gap;

		struct tokens tokens = tokens_of_passage(tokenizer, passage, &is_quoted);

		if (!tokens.count)
			continue;
		if (previous) {
			bool introduces = before.items[before.count - 1].type == TOKEN_COLON;
			enum token_type mark = !starts_line ? TOKEN_PAUSE
					       : after_gap && !introduces
						       ? TOKEN_STOP
						       : line_break(previous, before, tokens.items);

			if (mark != TOKEN_WORD)
				PUSH(tokenizer->arena, all,
				     (struct token){mark, "", previous - passages.items,
						    .is_line_break = starts_line});
		}
		tokens.items[0].starts_line = starts_line;
		FOR_EACH (token, tokens) {
			token->passage = passage - passages.items;
			PUSH(tokenizer->arena, all, *token);
		}
		before = tokens;
		previous = passage;
	}
	if (previous)
		PUSH(tokenizer->arena, all,
		     (struct token){TOKEN_STOP, "", previous - passages.items});
	return all;
}

/* "voted" and "votes" are no slips for "vote". */
static bool is_other_form(const struct token *token)
{
	struct strings endings = lexicon_spelling(token->language, "other-verb-endings");

	FOR_EACH (ending, endings)
		if (text_ends(token->text, *ending))
			return true;
	return false;
}

/* Returns how many different meanings the words have that are one typo away. */
static int correct_in(const struct tokenizer *tokenizer, const struct language *language,
		      struct token *token, bool as_verb)
{
	struct phrases words = lexicon_named_words(lexicon_for(tokenizer, language));
	const struct token typed = *token;
	const char *meant = NULL;
	long letters = g_utf8_strlen(typed.text, -1);
	int meanings = 0;

	FOR_EACH (word, words) {
		long own = g_utf8_strlen((*word)->text, -1);
		struct token other = typed;

		if (own < SHORTEST_CORRECTED || ABS(own - letters) > 1 ||
		    text_distance((*word)->text, typed.text) > 1)
			continue;
		FOR_EACH (name, (*word)->names)
			add_meaning(tokenizer, &other, *name);

		const char *meaning = !as_verb               ? other.argument
				      : other.openings.count ? other.openings.items[0].words
							     : NULL;

		if (!meaning || g_ascii_isdigit(*meaning) || text_equal(meaning, meant))
			continue;
		meant = meaning;
		if (!meanings++)
			*token = other;
	}
	return meanings;
}

bool token_correct(const struct tokenizer *tokenizer, struct token *token, bool as_verb)
{
	struct token corrected = *token;
	int meanings = 0;

	if (as_verb && is_other_form(token))
		return false;
	if (!as_verb && tokenizer->vocabulary->views->names_seats)
		corrected.seat = seat_guessed(&tokenizer->seats, token->text);
	if (corrected.seat)
		corrected.argument = text_format(tokenizer->arena, "%d", corrected.seat);
	for (const struct language *language = languages;
	     language->code && !corrected.seat && !meanings; language++)
		meanings = correct_in(tokenizer, language, &corrected, as_verb);
	if (!corrected.seat && meanings != 1)
		return false;
	*token = corrected;
	token->is_doubtful = true;
	return true;
}
