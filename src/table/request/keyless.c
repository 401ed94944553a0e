#include "table/request/keyless.h"

#include <glib.h>
#include <string.h>

#include "i18n/language.h"
#include "table/commands/commands.h"
#include "table/parse/message.h"
#include "table/parse/sentences/spelling.h"

/* Anyone can forge a From address, and must not get much work or mail for it. */
#define MOST_GAMES_READ 20
#define MOST_GAMES_ASKED 3

/* From the worst up. Only the games that fit best answer. */
enum fit {
	FIT_NONE,
	FIT_ILLEGAL,
	FIT_GUESSED,
	FIT_CERTAIN,
};

struct candidate {
	struct request request;
	const struct language *language;
	int64_t game_id;
	bool is_pinned, is_named, has_prose, names_deed;
};

/* Returns the text without the game's name, or NULL if that is no word of it. */
static const char *without_name(struct arena *arena, const char *text, const char *name)
{
	for (const char *at = text; at && (at = strcasestr(at, name)); at++) {
		const char *end = at + strlen(name);

		if ((at == text || strchr(" \n[(", at[-1])) && strchr(" \n]):,.!", *end))
			return text_format(arena, "%.*s%s", (int)(at - text), text,
					   end + strspn(end, ":,"));
	}
	return NULL;
}

static enum fit fit_in(struct transaction *transaction, struct candidate *candidate)
{
	struct arena *arena = transaction->arena;
	const struct table *table = table_peek(transaction, candidate->game_id);
	const struct member *player =
		table ? table_member(table, candidate->request.member_id) : NULL;
	struct parsed_message parsed;

	if (!player || table->fault)
		return FIT_NONE;

	struct vocabulary vocabulary = table_vocabulary(table, player);

	candidate->is_pinned = player->pinned_key;
	candidate->request.key_generation = player->key_generation;
	if (!candidate->language)
		candidate->language = language_find(facts_get(&table->settings, "language"));
	language_use(candidate->language);
	if (!vocabulary.view ||
	    message_parse(arena, &all_commands, &vocabulary, WHO_PLAYER,
			  &transaction->service->limits, candidate->request.text, &parsed) ||
	    !parsed.orders.count)
		return FIT_NONE;
	candidate->has_prose = !parsed.is_courtesy;
	candidate->names_deed = parsed.names_deed;
	if (!orders_if_legal(arena, &vocabulary, parsed.orders, !parsed.replaces_sheet).count)
		return FIT_ILLEGAL;
	return parsed.is_guess ? FIT_GUESSED : FIT_CERTAIN;
}

NAMED_LIST(candidates, struct candidate);

/* The person's running games, or just those of them that the mail names. */
static struct candidates games_meant(struct transaction *transaction, const struct request *request,
				     const char *subject)
{
	struct arena *arena = transaction->arena;
	struct game_entries games = games_of_person(transaction->db, request->person_id);
	const struct person *person = person_load(transaction->db, request->person_id);
	struct candidates all = {0}, named = {0};

	FOR_EACH (game, games) {
		if (game->role != ROLE_PLAYER || game->stage != STAGE_RUNNING)
			continue;

		struct candidate candidate = {*request, language_find(person->language),
					      game->game_id};
		const char *rest = without_name(arena, request->text, game->name);

		candidate.request.member_id = game->member_id;
		candidate.request.phase_id = CURRENT_PHASE;
		candidate.request.is_mail = true;
		if (all.count < MOST_GAMES_READ)
			PUSH(arena, all, candidate);
		/* A game may be called what an order says, so its name is left out only if need be.
		 */
		if (rest && fit_in(transaction, &candidate) < FIT_GUESSED)
			candidate.request.text = rest;
		candidate.is_named = rest || without_name(arena, subject, game->name);
		if (candidate.is_named)
			PUSH(arena, named, candidate);
	}
	return named.count ? named : all;
}

struct answers keyless_orders_ask(struct transaction *transaction, const struct request *request,
				  const char *subject)
{
	struct arena *arena = transaction->arena;
	const struct language *previous = language_in_use();
	struct candidates games = games_meant(transaction, request, subject), best = {0};
	enum fit best_fit = FIT_ILLEGAL;
	struct answers answers = {0};

	FOR_EACH (game, games) {
		enum fit fit = fit_in(transaction, game);

		if (fit > best_fit)
			best = (struct candidates){0};
		best_fit = MAX(best_fit, fit);
		if (fit == best_fit)
			PUSH(arena, best, *game);
	}
	best.count = MIN(best.count, best_fit == FIT_ILLEGAL ? 1 : MOST_GAMES_ASKED);
	FOR_EACH (game, best) {
		language_use(game->language);

		struct answer answer = game->is_pinned
					       ? request_refuse(transaction, &game->request,
								MESSAGE(arena, "signing.unsigned"))
					       : request_submit(transaction, &game->request);

		if (best.count > 1)
			PUSH_MESSAGE(arena, answer.letter->paragraphs, "guess.several-games");
		PUSH(arena, answers, answer);
	}
	language_use(previous);
	return answers;
}

/* Among other words, "I'll pass" or a bare name is likelier meant for the mailbox's owner. */
static bool is_meant_for_game(struct transaction *transaction, struct candidate *game)
{
	enum fit fit = fit_in(transaction, game);

	if (fit == FIT_NONE || game->is_named)
		return fit != FIT_NONE;
	if (fit == FIT_ILLEGAL)
		return game->names_deed && !game->has_prose;
	return game->names_deed || !game->has_prose;
}

bool keyless_has_orders(struct transaction *transaction, int64_t person_id, const char *text,
			const char *subject)
{
	const struct language *previous = language_in_use();
	struct candidates games =
		games_meant(transaction, &(struct request){text, PROOF_NONE, person_id}, subject);
	bool is_meant = false;

	FOR_EACH (game, games)
		is_meant = is_meant || is_meant_for_game(transaction, game);
	language_use(previous);
	return is_meant;
}
