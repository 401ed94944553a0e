#include "table/request/signing.h"

#include <string.h>

#include "games/kit/orders.h"
#include "games/registry.h"
#include "proof/armour.h"
#include "store/games/proof.h"
#include "table/commands/commands.h"
#include "table/core/claims.h"
#include "table/parse/typed.h"

static const struct message *read_block(struct arena *arena, struct strings blocks, const char *key,
					struct signed_text *opened)
{
	if (!key)
		return MESSAGE(arena, "signing.no-key");
	if (blocks.count != 1)
		return MESSAGE(arena, blocks.count ? "signing.many" : "signing.unsigned");
	if (!signed_text_open(arena, blocks.items[0], opened))
		return MESSAGE(arena, "signing.damaged");
	return signed_text_is_by(arena, opened, key) ? NULL : MESSAGE(arena, "signing.forged");
}

/*
 * A yes may come in a later phase than its question, and after later messages, but not for a block
 * with moves: the record could not tell that from a block that the operator had kept back.
 */
static const struct message *check_terms(struct command_context *context,
					 const struct request *request,
					 const struct signed_text *opened, enum verdict *verdict)
{
	struct arena *arena = context->arena;
	struct db *db = context->transaction->db;
	const struct game_row *row = &context->table->row;
	bool may_be_late = request->proof == PROOF_YES && !opened->moves.count;

	if (!text_equal(opened->uid, row->uid))
		return MESSAGE(arena, "signing.other-game");
	if (opened->seat != context->member->seat)
		return MESSAGE(arena, "signing.other-seat");
	if (opened->phase_id != row->phase_id &&
	    !(may_be_late && opened->phase_id == request->phase_id &&
	      opened->phase_id < row->phase_id)) {
		*verdict = VERDICT_STALE;
		return MESSAGE(arena, "signing.other-phase");
	}

	int64_t highest = counter_highest(db, context->member->id, opened->phase_id);

	if (!counter_spend(db, context->member->id, opened->phase_id, opened->counter))
		return MESSAGE(arena, "signing.replayed");
	if (opened->counter <= highest && !may_be_late)
		return MESSAGE(arena, "signing.overtaken", ARG_NUMBER("counter", highest));
	return NULL;
}

static bool are_same(struct strings one, struct strings other)
{
	for (size_t i = 0; i < one.count && i < other.count; i++)
		if (!text_equal(one.items[i], other.items[i]))
			return false;
	return one.count == other.count;
}

/* Whoever signs does not say which game it is, so the words of every game count. */
static struct strings clauses_of(struct arena *arena, const char *line)
{
	struct strings plain = orders_split(arena, line);

	for (const struct game *const *game = games_listed(); *game; game++) {
		struct strings read = orders_read(arena, (*game)->views, line);

		if (!are_same(read, plain))
			return read;
	}
	return plain;
}

static bool only_looks(const char *order)
{
	for (const struct game *const *game = games_listed(); *game; game++) {
		const struct order_word *word = order_word_find((*game)->views, order);

		if (word && word->only_looks)
			return true;
	}
	return false;
}

struct contents {
	struct strings moves;
	unsigned other_traits; /* of the commands that are no moves */
};

static struct contents contents_of(struct arena *arena, const char *text)
{
	struct strings lines = text_split(arena, text_clean(arena, text, strlen(text)), '\n');
	struct contents contents = {0};

	FOR_EACH (line, lines) {
		struct strings clauses = clauses_of(arena, *line);
		bool adding = false;

		if (clauses.count == 1 && text_equal(clauses.items[0], "end"))
			break;
		FOR_EACH (clause, clauses) {
			const char *word = typed_first_word(arena, *clause);
			const struct command_spec *spec =
				command_find(&all_commands, word, WHO_PLAYER);
			bool says_also = text_equal(word, "also");

			if (spec && (spec->traits & TAKES_TEXT))
				return contents;
			if (only_looks(*clause))
				continue;
			adding |= says_also;
			if (!spec && adding && !says_also)
				PUSH(arena, contents.moves, text_format(arena, "also %s", *clause));
			else if (!spec || is_platform_move(word))
				PUSH(arena, contents.moves, *clause);
			else
				contents.other_traits |= spec->traits;
		}
	}
	return contents;
}

struct strings signing_moves(struct arena *arena, const char *text)
{
	return contents_of(arena, text).moves;
}

/*
 * A record can show a signature, but neither a yes nor a no, so a signed move is not asked about.
 * Commands that reach beyond the seat, such as `alias`, still are.
 */
static bool is_its_own_yes(struct arena *arena, const struct signed_text *text)
{
	struct contents contents = contents_of(arena, text->text);

	return contents.moves.count && !(contents.other_traits & (NEEDS_YES | NEEDS_PROOF));
}

static bool has_text_outside_block(struct arena *arena, const char *typed)
{
	const char *trimmed = text_trim(arena, typed), *end = strchr(trimmed, ']');

	return strcasestr(trimmed, "[[" SIGNED_LABEL) != trimmed || !end || end[strspn(end, "]")];
}

const struct message *signing_open(struct command_context *context, struct request *request,
				   enum verdict *verdict)
{
	struct arena *arena = context->arena;

	*verdict = VERDICT_ACCEPTED;
	if (!context->member || !context->member->seat)
		return NULL;

	struct speaker *speaker = context->table->speaker = NEW(arena, struct speaker);
	const char *key = context->member->pinned_key;
	struct strings blocks = armour_find(arena, request->text, SIGNED_LABEL);

	*speaker = (struct speaker){context->member->seat, context->answer};
	if (!key && !blocks.count)
		return NULL;

	struct signed_text *opened = NEW(arena, struct signed_text);
	const struct message *wrong = read_block(arena, blocks, key, opened);

	*verdict = VERDICT_REFUSED;
	if (wrong || (wrong = check_terms(context, request, opened, verdict)))
		return wrong;
	if (has_text_outside_block(arena, request->text))
		SAY(context, "signing.outside");
	*verdict = VERDICT_ACCEPTED;
	speaker->signed_text = opened;
	request->text = opened->text;
	request->phase_id = opened->phase_id;
	if (request->proof == PROOF_KEY && is_its_own_yes(arena, opened))
		request->proof = PROOF_YES;
	return NULL;
}

static bool signs_command(struct arena *arena, const struct signed_text *text,
			  const struct command *command)
{
	struct strings even = orders_split(arena, command->typed);

	return !is_platform_move(command->spec->name) ||
	       (even.count && strings_contain(text->moves, even.items[0]));
}

const struct message *signing_check(const struct command_context *context,
				    const struct parsed_message *parsed)
{
	struct arena *arena = context->arena;
	const struct speaker *speaker = context->table ? context->table->speaker : NULL;
	bool replaces_sheet;

	if (!speaker || !speaker->signed_text)
		return NULL;
	if (parsed->unread.count)
		return MESSAGE(arena, "signing.chat", ARG_TEXT("line", parsed->unread.items[0]));

	struct signed_text reread = {.moves = signing_moves(arena, speaker->signed_text->text)};

	if (signed_text_moves(arena, &reread, "away").count &&
	    !signed_text_moves(arena, speaker->signed_text, "away").count)
		return MESSAGE(arena, "signing.old-program");

	struct strings nicks = view_nicks(arena, context->table->game->views,
					  table_view(context->table, speaker->seat),
					  table_nicks(context->table, NULL));
	struct strings orders =
		signed_text_orders(arena, speaker->signed_text, nicks, &replaces_sheet);
	bool agrees = replaces_sheet == parsed->replaces_sheet &&
		      are_same(orders, parsed->orders) &&
		      are_same(speaker->signed_text->moves, reread.moves);

	FOR_EACH (command, parsed->commands)
		agrees &= signs_command(arena, speaker->signed_text, command);
	return agrees ? NULL : MESSAGE(arena, "signing.misread");
}

void signing_close(struct command_context *context)
{
	FOR_EACH (table, context->transaction->tables)
		(*table)->speaker = NULL;
}

void signing_decline(struct transaction *transaction, int64_t member_id, const char *typed,
		     struct letter *answer)
{
	struct arena *arena = transaction->arena;
	const struct table *table = member_id ? table_open_for(transaction, member_id) : NULL;
	const struct member *member = table ? table_member(table, member_id) : NULL;
	struct signed_text opened = {0};

	if (!member ||
	    read_block(arena, armour_find(arena, typed, SIGNED_LABEL), member->pinned_key,
		       &opened) ||
	    !text_equal(opened.uid, table->row.uid) || opened.seat != member->seat)
		return;
	/* One that is spent came a second time, and has been carried out. */
	if (counter_spend(transaction->db, member_id, opened.phase_id, opened.counter))
		letter_add_declining(answer, table, &opened);
}

const char *signing_shown_text(struct arena *arena, const char *typed)
{
	struct strings blocks = armour_find(arena, typed, SIGNED_LABEL);
	struct signed_text opened;

	if (blocks.count != 1 || !signed_text_open(arena, blocks.items[0], &opened))
		return typed;
	return text_clean(arena, opened.text, strlen(opened.text));
}
